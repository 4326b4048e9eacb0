package earlyreturn

import (
	"go/types"
	"strings"

	"github.com/apilint/apilint/analyzers/internal/symbol"
)

const (
	fieldPath      = "k8s.io/apimachinery/pkg/util/validation/field"
	utilErrorsPath = "k8s.io/apimachinery/pkg/util/errors"
	apiErrorsPath  = "k8s.io/apimachinery/pkg/api/errors"
	admissionPath  = "k8s.io/apiserver/pkg/admission"
)

// failureSlots returns the indices of the results that can carry a failure.
func failureSlots(signature *types.Signature) []int {
	var slots []int
	for i := range signature.Results().Len() {
		if isFailureType(signature.Results().At(i).Type()) {
			slots = append(slots, i)
		}
	}
	return slots
}

func isFailureType(t types.Type) bool { return isErrorList(t) || symbol.ImplementsError(t) }

func isErrorList(t types.Type) bool {
	list, ok := underlying(t).(*types.Slice)
	return ok && symbol.ImplementsError(list.Elem())
}

func isFieldErrorList(t types.Type) bool {
	return isErrorList(t) && symbol.IsType(t, fieldPath+".ErrorList")
}

// combiningMethod returns the method by which an error type takes in more
// errors, such as func (*FieldError) Also(...*FieldError) *FieldError, or nil.
func combiningMethod(t types.Type) *types.Func {
	named := symbol.Named(t)
	if named == nil || !isFailureType(t) {
		return nil
	}
	var best *types.Func
	bestRank := 0
	for method := range named.Methods() {
		// Export data may order methods differently from source.
		if rank := combiningRank(method, t); rank > bestRank || rank > 0 && rank == bestRank && method.Name() < best.Name() {
			best, bestRank = method, rank
		}
	}
	return best
}

// combiningRank is 0 for a method that does not combine errors into a t, and
// higher the more surely it does.
func combiningRank(method *types.Func, t types.Type) int {
	params, results := method.Signature().Params(), method.Signature().Results()
	if params.Len() != 1 || results.Len() > 1 || results.Len() == 1 && !types.Identical(results.At(0).Type(), t) {
		return 0
	}
	taken, rank := params.At(0).Type(), 1
	if list, ok := taken.(*types.Slice); ok {
		taken, rank = list.Elem(), 2
	}
	// WithCause(error) has the shape too, but replaces what it held.
	if !types.Identical(taken, t) && (!isFailureType(taken) || rank == 1 && !namesStore(method.Name())) {
		return 0
	}
	if method.Exported() {
		rank += 2
	}
	return rank
}

// isStatusType reports whether the API server takes a response code from a t.
func isStatusType(t types.Type) bool {
	if !symbol.ImplementsError(t) {
		return false
	}
	object, _, _ := types.LookupFieldOrMethod(t, true, nil, "Status")
	method, ok := object.(*types.Func)
	return ok && method.Signature().Results().Len() == 1 &&
		symbol.IsType(method.Signature().Results().At(0).Type(), "k8s.io/apimachinery/pkg/apis/meta/v1.Status")
}

// isPlumbing reports whether a t is handed to every check and is never what
// one is about.
func isPlumbing(t types.Type) bool {
	named := symbol.Named(t)
	return named != nil && (strings.HasSuffix(named.Obj().Name(), "Logger") || symbol.IsType(t, "context.Context", fieldPath+".Path"))
}

// underlying is Type.Underlying for a type that may be missing.
func underlying(t types.Type) types.Type {
	if t == nil {
		return types.Typ[types.Invalid]
	}
	return t.Underlying()
}

// pointee looks through one pointer.
func pointee(t types.Type) types.Type {
	if pointer, ok := underlying(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func is[T types.Type](t types.Type) bool {
	_, ok := underlying(t).(T)
	return ok
}

// isText matches strings, []byte and []rune: one value, and not a list of them.
func isText(t types.Type) bool {
	var element types.Type
	switch list := underlying(t).(type) {
	case *types.Slice:
		element = list.Elem()
	case *types.Array:
		element = list.Elem()
	}
	if basic, ok := element.(*types.Basic); ok {
		return basic.Kind() == types.Byte || basic.Name() == "rune"
	}
	return symbol.IsBasic(t, types.IsString)
}
