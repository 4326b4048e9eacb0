package deleteresult

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/analyzers/internal/symbol"
)

const (
	tombstoneType = cachePath + ".DeletedFinalStateUnknown"
	apiMetaPath   = "k8s.io/apimachinery/pkg/api/meta"
)

// needsObject lists the functions that fail on a tombstone, each with the one
// of package cache that does not, if there is one.
var needsObject = map[string]string{
	apiMetaPath + ".Accessor":           "",
	apiMetaPath + ".CommonAccessor":     "",
	apiMetaPath + ".TypeAccessor":       "",
	cachePath + ".MetaNamespaceKeyFunc": "DeletionHandlingMetaNamespaceKeyFunc",
	cachePath + ".ObjectToName":         "DeletionHandlingObjectToName",
}

// A delivery is a tombstone's arrival in a parameter.
type delivery struct {
	routine flow.Routine
	param   int
	// filtering is set where to return true is to let the tombstone through.
	filtering bool
}

// A fate is what becomes of a delivery.
type fate struct {
	loss *loss
	// recognised is set if the function has a case for the tombstone, and passedOn
	// if it hands it to code that has one or that is out of sight.
	recognised, passedOn bool
}

// A loss is a place that takes the tombstone for the object.
type loss struct {
	at          ast.Expr
	panics      bool
	pointerCase bool // there is a case for *DeletedFinalStateUnknown, which never comes
	replacement string
}

type tracker struct {
	info   *types.Info
	values *flow.Values
	fates  map[delivery]fate
}

// A walk reads one function in source order, supposing that its parameter is a
// tombstone, and skips the code that then cannot run.
type walk struct {
	*tracker
	delivery
	fate

	carriers     map[ast.Node]bool // expressions whose value is the tombstone
	failed       map[ast.Node]bool // assertions and calls that it makes fail
	firstFailure token.Pos
	pointerCase  bool
}

func (t *tracker) follow(d delivery) fate {
	if known, ok := t.fates[d]; ok {
		return known
	}
	t.fates[d] = fate{} // for a recursive call
	w := &walk{tracker: t, delivery: d, carriers: map[ast.Node]bool{}, failed: map[ast.Node]bool{}}
	for c := range d.routine.Preorder((*ast.Ident)(nil)) {
		if w.carries(c) && w.canRun(c) {
			w.use(flow.WithParens(c))
		}
		if w.recognised || w.loss != nil && w.loss.panics {
			break
		}
	}
	if w.loss != nil && !w.loss.panics && w.survives() {
		w.loss, w.passedOn = nil, true
	}
	if w.loss != nil && w.pointerCase {
		w.loss.pointerCase = true
	}
	t.fates[d] = w.fate
	return w.fate
}

// carries reports whether an identifier reads the parameter or a copy of it.
func (w *walk) carries(ident inspector.Cursor) bool {
	variable, ok := w.info.Uses[ident.Node().(*ast.Ident)].(*types.Var)
	if !ok || !types.IsInterface(variable.Type()) || ident.ParentEdgeKind() == edge.AssignStmt_Lhs {
		return false
	}
	bindings := w.values.Reaching(variable, ident)
	return len(bindings) > 0 && !slices.ContainsFunc(bindings, func(b flow.Binding) bool {
		if b.Value.Valid() {
			return !w.carriers[b.Value.Node()] && w.canRun(b.Name)
		}
		return variable != w.routine.Signature.Params().At(w.param)
	})
}

// canRun reports whether a node is outside the code that needs a failed
// assertion to have succeeded.
func (w *walk) canRun(at inspector.Cursor) bool {
	if len(w.failed) == 0 {
		return true
	}
	for clause := range at.Enclosing((*ast.CaseClause)(nil)) {
		if w.failed[clause.Parent().Parent().Node()] && clause.Node().(*ast.CaseClause).List != nil {
			return false
		}
	}
	return !slices.ContainsFunc(flow.Premises(w.info, at), w.claimsSuccess)
}

// claimsSuccess matches ok, err == nil and pod != nil, for results of what has failed.
func (w *walk) claimsSuccess(p flow.Premise) bool {
	source, succeeded := w.values.Outcome(p)
	return succeeded && w.failed[source.Node()]
}

func (w *walk) use(value inspector.Cursor) {
	w.carriers[value.Node()] = true
	switch kind, index := value.ParentEdge(); kind {
	case edge.TypeAssertExpr_X:
		w.assertion(value.Parent())
	case edge.CallExpr_Args:
		w.call(value.Parent(), index)
	case edge.UnaryExpr_X:
		w.recognised = true // unwrap(&obj) may put the object in its place
	case edge.BinaryExpr_X, edge.BinaryExpr_Y: // obj == nil
	default:
		if target, ok := flow.Receiving(value, 0); !ok || !isIdent(target) {
			w.passOn()
		}
	}
}

func isIdent(expr ast.Expr) bool {
	_, ok := expr.(*ast.Ident)
	return ok
}

// passOn makes up for what has failed so far.
func (w *walk) passOn() { w.passedOn, w.loss = true, nil }

// lose notes that at fails. The first loss is the one to report, unless a later
// one panics or the first is only the case for a pointer to the tombstone.
func (w *walk) lose(at ast.Node, l loss) {
	w.failed[at] = true
	w.firstFailure = cmp.Or(w.firstFailure, at.Pos())
	if w.loss == nil || l.panics || w.loss.pointerCase {
		w.loss = &l
	}
}

func (w *walk) assertion(c inspector.Cursor) {
	node := c.Node().(*ast.TypeAssertExpr)
	if node.Type != nil {
		_, checked := flow.Receiving(c, 1)
		target := w.info.TypeOf(node.Type)
		harmless := checked && (symbol.IsType(target, "fmt.Stringer") || w.onlySkips(c))
		if w.excludes(node.Type) && !harmless {
			w.lose(node, loss{at: node, panics: !checked, pointerCase: symbol.IsType(target, tombstoneType)})
		}
		return
	}
	w.carriers[node] = true // in the default clause
	stmt := c.Parent().Parent().Node().(*ast.TypeSwitchStmt)
	for _, clause := range stmt.Body.List {
		for _, target := range clause.(*ast.CaseClause).List {
			if w.excludes(target) {
				w.lose(stmt, loss{at: node})
			}
		}
	}
}

// onlySkips matches an assertion that picks out objects to be ignored, so that
// a tombstone goes on to the rest of the function:
//
//	if pod, ok := obj.(*corev1.Pod); ok && isMirror(pod) { return }
func (w *walk) onlySkips(assertion inspector.Cursor) bool {
	around := assertion.Parent().Parent()
	stmt, ok := around.Node().(*ast.IfStmt)
	if !ok || stmt.Else != nil || len(stmt.Body.List) != 1 {
		return false
	}
	ret, ok := stmt.Body.List[0].(*ast.ReturnStmt)
	return ok && len(ret.Results) == 0 && slices.ContainsFunc(flow.Entering(around.ChildAt(edge.IfStmt_Body, -1)), func(p flow.Premise) bool {
		source, succeeded := w.values.Outcome(p)
		return succeeded && source == assertion
	})
}

// excludes reports whether a type is one that an object could have and a
// tombstone has not. It notes a case for the tombstone.
func (w *walk) excludes(target ast.Expr) bool {
	t := types.Unalias(w.info.TypeOf(target))
	_, isPointer := t.(*types.Pointer)
	if symbol.IsType(t, tombstoneType) {
		w.recognised = w.recognised || !isPointer
		w.pointerCase = w.pointerCase || isPointer
		return isPointer
	}
	return isPointer || t != nil && types.IsInterface(t) && !isAny(t)
}

func (w *walk) call(c inspector.Cursor, index int) {
	node := c.Node().(*ast.CallExpr)
	if replacement, ok := needsObject[symbol.CalleeName(w.info, node)]; ok {
		w.lose(node, loss{at: node, replacement: replacement})
		return
	}
	if w.info.Types[node.Fun].IsType() {
		w.use(flow.WithParens(c)) // any(obj)
		return
	}
	if onlyPrints(w.info, node, index) {
		return
	}
	if instance, ok := node.Fun.(*ast.IndexExpr); ok && symbol.IsType(w.info.TypeOf(instance.Index), tombstoneType) {
		w.recognised = true // as[cache.DeletedFinalStateUnknown](obj)
		return
	}
	helper, ok := w.values.Called(c)
	if !ok || index >= helper.Signature.Params().Len() {
		w.passOn()
		return
	}
	switch inner := w.follow(delivery{helper, index, w.filtering}); {
	case inner.loss != nil:
		w.lose(node, *inner.loss)
	case inner.recognised && returnsBool(helper.Signature):
		w.recognised = true // if isTombstone(obj) {
	case inner.recognised || inner.passedOn:
		w.passOn()
	}
}

// onlyPrints reports whether an argument goes into a message: it is one of a
// list of values, or is given to a package that describes values.
func onlyPrints(info *types.Info, call *ast.CallExpr, index int) bool {
	if signature, ok := info.TypeOf(call.Fun).(*types.Signature); ok && signature.Variadic() && index >= signature.Params().Len()-1 {
		return !symbol.IsBuiltin(info, call, "append")
	}
	fn := symbol.Callee(info, call)
	return fn != nil && fn.Pkg() != nil && slices.Contains([]string{
		"reflect", "log/slog", "k8s.io/klog/v2", "go.uber.org/zap", "github.com/sirupsen/logrus", "github.com/rs/zerolog",
	}, fn.Pkg().Path())
}

// returnsBool reports whether the last result is a bool.
func returnsBool(signature *types.Signature) bool {
	results := signature.Results()
	return results.Len() > 0 && types.Identical(results.At(results.Len()-1).Type(), types.Typ[types.Bool])
}

// survives reports whether the delete is dealt with in spite of a failed assertion.
func (w *walk) survives() bool {
	if w.recognised || w.filtering && w.letsThrough() {
		return true
	}
	// Having passed it on before is enough unless the failure cuts the function short.
	body, _ := w.routine.LastChild()
	last, _ := body.LastChild()
	return w.passedOn && w.canRun(last)
}

// letsThrough matches "return true" and "return !ok || ..." once something has failed.
func (w *walk) letsThrough() bool {
	if w.routine.Signature.Results().Len() != 1 || !returnsBool(w.routine.Signature) {
		return false
	}
	for ret := range flow.OwnReturns(w.routine.Cursor) {
		result, ok := ret.FirstChild()
		if !ok || ret.Node().End() < w.firstFailure || !w.canRun(ret) {
			continue
		}
		value := w.info.Types[result.Node().(ast.Expr)].Value
		if value != nil && constant.BoolVal(value) || slices.ContainsFunc(flow.PremisesOf(result, false), w.claimsSuccess) {
			return true
		}
	}
	return false
}
