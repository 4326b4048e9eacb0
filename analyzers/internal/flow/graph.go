// Package flow answers questions about control flow and conditions inside one
// function.
package flow

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/cfg"

	"github.com/apilint/apilint/analyzers/internal/symbol"
)

// Graph builds the flow graph of a function body. A call that ends the program
// ends its block.
func Graph(info *types.Info, body *ast.BlockStmt) *cfg.CFG {
	return cfg.New(body, func(call *ast.CallExpr) bool { return !EndsProgram(info, call) })
}

// EndsProgram reports whether a call never returns. Without facts, a call into
// another package is judged by the names that all logging libraries share.
func EndsProgram(info *types.Info, call *ast.CallExpr) bool {
	if symbol.IsBuiltin(info, call, "panic") {
		return true
	}
	fn := symbol.Callee(info, call)
	if fn == nil || fn.Signature().Results().Len() > 0 {
		return false
	}
	for _, family := range []string{"Fatal", "Panic", "Exit"} {
		if variant, ok := strings.CutPrefix(fn.Name(), family); ok && fatalVariants[variant] {
			return true
		}
	}
	return symbol.IsCall(info, call, "runtime.Goexit", "k8s.io/klog/v2.FlushAndExit")
}

var fatalVariants = map[string]bool{"": true, "f": true, "ln": true, "w": true, "Depth": true, "fDepth": true, "lnDepth": true, "Depthf": true}
