// Package errs holds a project's own handler.
package errs

import (
	"context"
	"log"
)

var send func(error) error

func Report(ctx context.Context, err error) {
	if failure := send(err); failure != nil {
		log.Print(failure)
	}
	flush()
}

func flush() { log.Print(send(nil)) }

func Probe(ctx context.Context) {
	log.Printf("probe failed: %v", send(nil)) // want `pass it to Report\(ctx, \.\.\.\)`
}
