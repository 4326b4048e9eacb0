// Package testing supports tests, so nothing in it is reported.
package testing

import "log"

func SetUp(work func() error) { log.Print(work()) }
