package earlyreturn

import "github.com/apilint/apilint/internal/rewrite"

type proofKey struct{}

func (s *scanner) aggregatingFix([]offence) *rewrite.Fix { return nil }
