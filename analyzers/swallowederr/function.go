package swallowederr

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/cfg"

	"github.com/apilint/apilint/analyzers/internal/flow"
)

// A function is a declared function or a literal, lowered to a graph of steps.
type function struct {
	*checker
	index     *index
	node      ast.Node
	signature *types.Signature

	steps      []*step // the first is the entry
	endless    bool    // it has a "for {"
	accessors  map[string]*ast.CallExpr
	falseFails map[int]bool // by result
}

// A step is one statement or condition.
type step struct {
	node ast.Node // nil where a block starts
	pos  token.Pos
	next []*step // at a fork, the arm on which the condition holds comes first

	condition ast.Expr // of a fork; nil for a range loop or a select
	check     ast.Node // the if, for or case that the condition belongs to
	test      *test
	selects   bool // it forks between the cases of a select

	join  bool // several steps lead to it
	final bool // a path may end here: it returns, blocks for good, or starts a turn of "for {"

	effects
	facts facts // on entry
}

func (c *checker) function(node ast.Node) *function {
	if f := c.functions[node]; f != nil {
		return f
	}
	f := &function{
		checker: c, index: c.indexAt(node.Pos()), node: node, signature: signatureOf(c.info, node),
		accessors: map[string]*ast.CallExpr{}, falseFails: map[int]bool{},
	}
	c.functions[node] = f
	f.buildSteps(flow.Graph(c.info, bodyOf(node)))
	for _, s := range f.steps {
		f.findEffects(s)
	}
	f.inferNilness()
	return f
}

func bodyOf(function ast.Node) *ast.BlockStmt {
	if literal, ok := function.(*ast.FuncLit); ok {
		return literal.Body
	}
	if body := function.(*ast.FuncDecl).Body; body != nil {
		return body
	}
	return new(ast.BlockStmt)
}

// isReady reports whether the function is not in the middle of being lowered,
// which is where a recursive call finds it.
func (f *function) isReady() bool { return len(f.steps) > 0 && f.steps[0].facts != nil }

func (f *function) buildSteps(graph *cfg.CFG) {
	heads := make([]step, len(graph.Blocks))
	entered := make([]bool, len(graph.Blocks))
	typeCases := map[*ast.CaseClause]int{} // how many of a clause's types are behind us
	for _, block := range graph.Blocks {
		if !block.Live {
			continue
		}
		last := &heads[block.Index]
		last.final = startsEndlessLoop(block)
		f.endless = f.endless || last.final
		f.steps = append(f.steps, last)
		for _, s := range f.stepsOf(block) {
			last.next, last = []*step{s}, s
			f.steps = append(f.steps, s)
		}
		// Past its last case, a select only waits for one of them.
		if len(block.Succs) == 0 && (block.Kind != cfg.KindSelectAfterCase || len(block.Nodes) > 0) {
			last.final = true
		}
		if len(block.Succs) == 2 {
			fork := f.forkAt(block, typeCases)
			last.next, last = []*step{fork}, fork
			f.steps = append(f.steps, fork)
		}
		for _, successor := range block.Succs {
			head := &heads[successor.Index]
			last.next = append(last.next, head)
			head.join, entered[successor.Index] = entered[successor.Index], true
		}
	}
}

func startsEndlessLoop(block *cfg.Block) bool {
	loop, ok := block.Stmt.(*ast.ForStmt)
	return ok && block.Kind == cfg.KindForBody && loop.Cond == nil
}

// stepsOf returns the steps of a block, without its closing condition.
func (f *function) stepsOf(block *cfg.Block) []*step {
	var steps []*step
	nodes := block.Nodes
	switch block.Kind {
	case cfg.KindRangeBody:
		steps = append(steps, &step{node: block.Stmt, pos: block.Stmt.(*ast.RangeStmt).Body.Pos()})
	case cfg.KindSelectCaseBody:
		comm := block.Stmt.(*ast.CommClause).Comm
		steps = append(steps, &step{node: comm, pos: comm.Pos()})
	}
	if f.endsInCondition(block) {
		nodes = nodes[:len(nodes)-1]
	}
	for _, node := range nodes {
		if !f.index.headers[node] {
			steps = append(steps, &step{node: node, pos: node.Pos()})
		}
	}
	return steps
}

func (f *function) endsInCondition(block *cfg.Block) bool {
	if len(block.Succs) != 2 {
		return false
	}
	switch taken := block.Succs[0]; taken.Kind {
	case cfg.KindIfThen, cfg.KindForBody:
		return true
	case cfg.KindSwitchCaseBody:
		_, ok := f.index.switchOf[taken.Stmt.(*ast.CaseClause)].(*ast.SwitchStmt)
		return ok
	}
	return false
}

// forkAt returns the step that chooses between a block's two successors. A
// case of a switch becomes "tag == value", and of a type switch "x == T".
func (f *function) forkAt(block *cfg.Block, typeCases map[*ast.CaseClause]int) *step {
	taken := block.Succs[0]
	fork := &step{check: taken.Stmt, selects: taken.Kind == cfg.KindSelectCaseBody}
	if f.endsInCondition(block) {
		fork.condition = block.Nodes[len(block.Nodes)-1].(ast.Expr)
		fork.node, fork.pos = fork.condition, fork.condition.Pos()
	}
	clause, _ := taken.Stmt.(*ast.CaseClause)
	switch statement := f.index.switchOf[clause].(type) {
	case *ast.SwitchStmt:
		if statement.Tag != nil {
			fork.condition = &ast.BinaryExpr{X: statement.Tag, Op: token.EQL, Y: fork.condition}
		}
	case *ast.TypeSwitchStmt:
		fork.condition = &ast.BinaryExpr{X: switchedOn(statement), Op: token.EQL, Y: clause.List[typeCases[clause]]}
		typeCases[clause]++
	}
	return fork
}

// switchedOn returns x for "switch x.(type)" and "switch y := x.(type)".
func switchedOn(statement *ast.TypeSwitchStmt) ast.Expr {
	if assign, ok := statement.Assign.(*ast.AssignStmt); ok {
		return ast.Unparen(assign.Rhs[0]).(*ast.TypeAssertExpr).X
	}
	return ast.Unparen(statement.Assign.(*ast.ExprStmt).X).(*ast.TypeAssertExpr).X
}

// results returns what a return statement yields, spelt out or not: each
// result is an expression or, for a bare return, a named result's variable.
func (f *function) results(ret *ast.ReturnStmt) []result {
	var results []result
	for i := range f.signature.Results().Len() {
		v := f.signature.Results().At(i)
		r := result{typ: v.Type(), expr: valueAt(ret.Results, i), local: f.index.locals[v]}
		if r.expr != nil {
			r.local = f.index.local(unwrapped(f.info, r.expr))
		}
		results = append(results, r)
	}
	return results
}

// A result is one value that a return statement yields.
type result struct {
	typ   types.Type
	expr  ast.Expr // nil in a bare return
	local *local   // nil unless the value is a variable's, or is nil whenever that is
}
