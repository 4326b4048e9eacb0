//go:build !unix

package main

import "os"

// peakBytes returns 0, since only Unix reports the memory of an ended process.
func peakBytes(*os.ProcessState) int64 { return 0 }
