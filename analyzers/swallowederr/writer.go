package swallowederr

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/apilint/apilint/internal/rewrite"
)

// A writer spells the handler call that replaces a log call.
type writer struct {
	*checker
	fix  *rewrite.Fix
	call *ast.CallExpr

	kept   []ast.Expr // what it has copied from the log call
	failed bool
}

var (
	// errorSuffix matches the end of "cannot save, err: %v\n", from the comma on.
	errorSuffix = regexp.MustCompile(`(?:[,;] *err(?:or)?)?[\s:,;=-]*%[+#]?[vsqw]\.?\n?$`)
	verb        = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)
	letter      = regexp.MustCompile(`\pL`)
)

// source copies an expression. One of several lines would lose its indentation.
func (w *writer) source(expr ast.Expr) string {
	text := w.fix.Source(expr.Pos(), expr.End())
	w.kept = append(w.kept, expr)
	w.failed = w.failed || strings.Contains(text, "\n")
	return text
}

func (w *writer) sources(exprs []ast.Expr) []string {
	var texts []string
	for _, expr := range exprs {
		texts = append(texts, w.source(expr))
	}
	return texts
}

func (w *writer) qualify(f form) string {
	if f.importPath == w.pass.Pkg.Path() {
		_, object := w.info.Scopes[w.pass.FileAt(w.call.Pos()).File].Innermost(w.call.Pos()).LookupParent(f.name, w.call.Pos())
		w.failed = w.failed || object != w.pass.Pkg.Scope().Lookup(f.name)
		return f.name
	}
	name, ok := w.fix.Qualify(w.call.Pos(), f.importPath, f.name, f.packageNames()...)
	w.failed = w.failed || !ok
	return name
}

// format spells a call of fmt.Errorf or fmt.Sprintf.
func (w *writer) format(function, format string, operands []string) string {
	name, ok := w.fix.Qualify(w.call.Pos(), "fmt", function, "fmt")
	w.failed = w.failed || !ok
	return name + "(" + strings.Join(append([]string{format}, operands...), ", ") + ")"
}

// rename changes only what comes before the arguments, which keep their layout.
func (w *writer) rename(handler, first string) {
	w.requireWords(w.call.Args[1], false)
	w.kept = append(w.kept, w.call.Args...)
	w.fix.Replace(w.call.Fun.Pos(), w.call.Fun.End(), handler)
	if first != "" {
		w.fix.Insert(w.call.Args[0].Pos(), first)
	}
}

// requireWords fails for a message that says nothing but the error.
func (w *writer) requireWords(message ast.Expr, isFormat bool) {
	text, known := constantString(w.info, message)
	if isFormat {
		text = verb.ReplaceAllString(text, "")
	}
	w.failed = w.failed || known && !letter.MatchString(text) || w.errorIn(message) != nil
}

// arguments spells all that follows the context or the logger.
func (w *writer) arguments(e *entry, f form) string {
	w.requireWords(e.text, e.isFormat)
	if !f.structured {
		return w.wrappedError(e)
	}
	arguments := []string{w.source(e.err), w.message(e)}
	for _, p := range e.pairs {
		arguments = append(arguments, w.source(p.key), w.source(p.value))
	}
	return strings.Join(arguments, ", ")
}

// message spells the text without the error, which the handler takes by itself.
func (w *writer) message(e *entry) string {
	if !e.isFormat {
		return w.trimmed(e.text)
	}
	format, known := constantString(w.info, e.text)
	operands := e.operands
	if suffix := errorSuffix.FindStringIndex(format); suffix != nil && w.endsInError(e) && !strings.Contains(format, "%[") {
		format, operands = format[:suffix[0]], operands[:len(operands)-1]
	} else if !known || w.printsError(e) && asCall(e.err) != nil {
		w.failed = true // the format may hold %w, or the call would be made twice
	}
	format = strings.TrimSuffix(format, "\n")
	if len(operands) == 0 {
		return strconv.Quote(strings.ReplaceAll(format, "%%", "%"))
	}
	format = verb.ReplaceAllStringFunc(format, func(v string) string { return strings.Replace(v, "w", "v", 1) })
	return w.format("Sprintf", strconv.Quote(format), w.sources(operands))
}

// trimmed spells a message without the colon that led up to the error.
func (w *writer) trimmed(message ast.Expr) string {
	if text, ok := w.literal(message); ok && text != trimLeadIn(text) {
		return strconv.Quote(trimLeadIn(text))
	}
	return w.source(message)
}

func trimLeadIn(text string) string { return strings.TrimRight(text, ": \n") }

func (w *writer) literal(expr ast.Expr) (string, bool) {
	if _, ok := expr.(*ast.BasicLit); !ok {
		return "", false
	}
	return constantString(w.info, expr)
}

func (w *writer) endsInError(e *entry) bool {
	return len(e.operands) > 0 && w.errorIn(e.operands[len(e.operands)-1]) == e.err
}

func (w *writer) printsError(e *entry) bool {
	return slices.ContainsFunc(e.operands, func(operand ast.Expr) bool { return w.errorIn(operand) == e.err })
}

// wrappedError spells the whole entry as one error:
//
//	fmt.Errorf("message (key=%v): %w", value, err)
func (w *writer) wrappedError(e *entry) string {
	if w.printsError(e) {
		return w.sameFormat(e)
	}
	format, operands := "%s", []string(nil)
	switch text, known := constantString(w.info, e.text); {
	case e.isFormat:
		w.failed = w.failed || !known || strings.Contains(text, "%[")
		format, operands = trimLeadIn(text), w.sources(e.operands)
	case known:
		format = strings.ReplaceAll(trimLeadIn(text), "%", "%%")
	default:
		operands = []string{w.source(e.text)}
	}
	var fields []string
	for _, p := range e.pairs {
		if key, ok := w.literal(p.key); ok {
			fields = append(fields, strings.ReplaceAll(key, "%", "%%")+"=%v")
		} else {
			fields, operands = append(fields, "%s=%v"), append(operands, w.source(p.key))
		}
		operands = append(operands, w.source(p.value))
		_, isFunc := w.info.TypeOf(p.value).(*types.Signature) // go vet rejects one as an operand
		w.failed = w.failed || isFunc
	}
	if len(fields) > 0 {
		format += " (" + strings.Join(fields, ", ") + ")"
	}
	return w.format("Errorf", strconv.Quote(format+": "+w.verbFor(e.err)), append(operands, w.source(e.err)))
}

// sameFormat hands a format that already prints the error to fmt.Errorf.
func (w *writer) sameFormat(e *entry) string {
	w.failed = w.failed || len(e.pairs) > 0
	format, ok := w.literal(e.text)
	if !ok {
		return w.format("Errorf", w.source(e.text), w.sources(e.operands))
	}
	format, operands := strings.TrimSuffix(format, "\n"), slices.Clone(e.operands)
	i := slices.IndexFunc(operands, func(operand ast.Expr) bool { return w.errorIn(operand) == e.err })
	if end, ok := plainVerbEnd(format, i); ok && w.verbFor(e.err) == "%w" {
		format, operands[i] = format[:end-1]+"w"+format[end:], e.err
	}
	return w.format("Errorf", strconv.Quote(format), w.sources(operands))
}

// plainVerbEnd returns where the verb for the i'th operand ends, if %w can take its place.
func plainVerbEnd(format string, i int) (int, bool) {
	verbs := slices.DeleteFunc(verb.FindAllStringIndex(format, -1), func(at []int) bool { return format[at[1]-1] == '%' })
	if i >= len(verbs) || slices.ContainsFunc(verbs, func(at []int) bool { return strings.ContainsAny(format[at[0]:at[1]], "[*w") }) {
		return 0, false
	}
	return verbs[i][1], slices.Contains([]string{"%v", "%s", "%+v"}, format[verbs[i][0]:verbs[i][1]])
}

// verbFor avoids %w for a concrete type, some of which go vet rejects there.
func (w *writer) verbFor(err ast.Expr) string {
	if types.IsInterface(w.info.TypeOf(err)) {
		return "%w"
	}
	return "%v"
}
