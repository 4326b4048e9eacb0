// Package support imports testing, so nothing in it is reported.
package support

import (
	"log"
	"testing"
)

func SetUp(_ testing.TB, work func() error) { log.Print(work()) }
