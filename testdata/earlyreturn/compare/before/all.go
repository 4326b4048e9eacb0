// Package validators receives the property test's generated code.
package validators

import "example.com/earlyreturn/spec"

// All holds each validator, whatever the type of its result.
var All []func(*spec.Spec) any
