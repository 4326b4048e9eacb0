// Package spell measures how close two words are.
package spell

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Distance is the number of letters to insert, delete or replace to turn a into b.
func Distance(a, b string) int { return levenshtein.ComputeDistance(a, b) }

// Hint advises someone who wrote word where one of known belongs: it names the
// likely one, or else lists them all.
func Hint(word string, known []string) string {
	best, bestDistance := "", len(word)/3+2
	for _, candidate := range known {
		if d := Distance(strings.ToLower(word), strings.ToLower(candidate)); d < bestDistance {
			best, bestDistance = candidate, d
		}
	}
	if best == "" {
		return "use one of " + strings.Join(known, ", ")
	}
	return fmt.Sprintf("did you mean %q?", best)
}
