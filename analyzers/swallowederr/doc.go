// Package swallowederr is under construction.
//
// # Analyzer swallowederr
//
// swallowederr: summary
package swallowederr

import _ "embed"

//go:embed doc.go
var source string
