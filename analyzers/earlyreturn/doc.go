// Package earlyreturn is under construction.
//
// # Analyzer earlyreturn
//
// earlyreturn: summary
package earlyreturn

import _ "embed"

//go:embed doc.go
var source string
