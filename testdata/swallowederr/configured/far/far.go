// Package far does not import the handler, whose package might import this one.
package far

import "log"

func Run(work func() error) {
	log.Printf("failed: %v", work()) // want `pass it to errs.Report$`
}
