// Package withtests is seen from outside here.
package withtests_test

// ParseRow reads a sample. // want `calls it ParseRow`
func readSample() {}
