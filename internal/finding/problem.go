package finding

import (
	"cmp"
	"slices"
)

// A Problem is something that kept apilint from checking code. Its location
// may be partly or wholly empty.
type Problem struct {
	Location
	Message string
}

// ProblemsOf returns one problem for each error that err joins.
func ProblemsOf(err error) []Problem {
	if err == nil {
		return nil
	}
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return []Problem{{Message: err.Error()}}
	}
	var problems []Problem
	for _, err := range joined.Unwrap() {
		problems = append(problems, ProblemsOf(err)...)
	}
	return problems
}

// Distinct returns each problem once, those without a place last. Many
// packages may fail for one cause.
func Distinct(problems []Problem) []Problem {
	var placed, unplaced []Problem
	seen := map[Problem]bool{}
	for _, problem := range problems {
		switch {
		case seen[problem]:
		case problem.File == "":
			unplaced = append(unplaced, problem)
		default:
			placed = append(placed, problem)
		}
		seen[problem] = true
	}
	slices.SortFunc(placed, func(a, b Problem) int {
		return cmp.Or(a.Compare(b.Location), cmp.Compare(a.Message, b.Message))
	})
	return append(placed, unplaced...)
}
