package deleteresult

import (
	"fmt"
	"go/ast"
	"go/types"

	"github.com/apilint/apilint/analyzers/internal/flow"
	"github.com/apilint/apilint/internal/rule"
)

// checkTombstones reports the first place at which each handler loses a tombstone.
func checkTombstones(pass *rule.Pass, values *flow.Values) {
	t := &tracker{info: pass.Info, values: values, fates: map[delivery]fate{}}
	reported := map[ast.Expr]bool{}
	for _, h := range findHandlers(pass, values) {
		lost := t.follow(delivery{h.Routine, 0, h.role != roleDelete}).loss
		if lost == nil || reported[lost.at] || h.role == roleIdleFilter && !lost.panics {
			continue
		}
		reported[lost.at] = true
		pass.Report(rule.Finding{
			Kind: kindTombstone, Pos: lost.at.Pos(), End: lost.at.End(),
			Message: tombstoneMessage(pass.SymbolAt(lost.at.Pos()), h.role, lost), Detail: lost.detail(),
		})
	}
}

func tombstoneMessage(name string, r role, lost *loss) string {
	argument := "the delete handler's argument"
	if r != roleDelete {
		argument = "the FilterFunc's argument"
	}
	harm := "misses the delete"
	if lost.panics {
		harm = "panics"
	}
	action, advice := "switches on the type of "+argument, "unwrap the tombstone's Obj first"
	switch at := lost.at.(type) {
	case *ast.CallExpr:
		action = fmt.Sprintf("passes %s to %s", argument, types.ExprString(at.Fun))
	case *ast.TypeAssertExpr:
		if at.Type != nil {
			action = fmt.Sprintf("asserts %s to %s", argument, types.ExprString(at.Type))
		}
	}
	switch {
	case lost.pointerCase:
		advice = "the tombstone is a value, so drop the * from its case"
	case lost.replacement != "":
		advice = "call cache." + lost.replacement
	}
	return fmt.Sprintf("%s %s with no case for cache.DeletedFinalStateUnknown, so it %s after a watch gap; %s", name, action, harm, advice)
}

func (l *loss) detail() string {
	if assertion, ok := l.at.(*ast.TypeAssertExpr); ok && assertion.Type == nil {
		return rule.Code(assertion.X)
	}
	return rule.Code(l.at)
}
