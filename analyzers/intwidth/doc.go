// Package intwidth finds integers in external APIs that are not int32 or int64.
//
// # Analyzer intwidth
//
// intwidth: a field of an external API is not int32 or int64
//
// Kubernetes' API conventions allow two integer types in public fields: int32,
// which is preferred, and int64. The size of int depends on the platform,
// OpenAPI and protobuf have no narrower integers, and not every client language
// has unsigned ones. Once an API is published, its types are hard to change.
//
// A package is external if its path ends in a version, such as v1 or v1beta2,
// and it embeds TypeMeta or has a +groupName, +k8s: or +kubebuilder: marker. So
// is any package with a +kubebuilder:object:root type. In it, the rule checks
// what encoding/json would write for each exported struct with JSON tags,
// through pointers, slices, arrays, map values, embedded structs, named types
// and type arguments.
//
// An integer is reported once, at its field. One in a struct that no external
// package answers for is reported at the field that refers to the struct, with
// the path to it. The markers of other modules cannot be seen, so a package of
// one is external if it has a versioned path and TypeMeta or DeepCopyInto.
//
// Bad:
//
//	type ConvoySpec struct {
//		Trucks int    `json:"trucks"`
//		Port   uint16 `json:"port"`
//	}
//
// Good:
//
//	type ConvoySpec struct {
//		Trucks int32 `json:"trucks"`
//		// +kubebuilder:validation:Minimum=0
//		Port int32 `json:"port"`
//	}
//
// # Kinds
//
//   - platform: int. Use int32, or int64 if values need it.
//   - narrow: int8 or int16. Use int32.
//   - unsigned: uint, uint8 to uint64, byte or uintptr. Use the signed type that
//     holds every value (uint32 needs int64), with a minimum of 0.
//   - wide: int64. Off unless the option int64 is set.
//
// # What stays silent
//
//   - Internal (unversioned) types, even with tags, and the root package of a
//     module whose path merely ends in /v2.
//   - Untagged structs that no API field reaches, and types inside functions.
//   - Fields that are not written: unexported, tagged "-", or hidden by another
//     field with the same JSON key.
//   - What is written as a string: []byte, map keys and ",string" fields.
//   - Types with a MarshalJSON or MarshalText method, be it their own, promoted
//     or on their pointer.
//
// There is no fix, because changing a field's type breaks the code that uses it.
//
// # Options
//
//	rules:
//	  intwidth:
//	    # Also treat these as external, as for a plain REST service.
//	    packages:
//	      - example.com/shop/rest/...
//	    # Never treat these as external.
//	    skip-packages:
//	      - example.com/shop/config/v1
//	    # Also report int64.
//	    int64: true
package intwidth

import _ "embed"

//go:embed doc.go
var source string
