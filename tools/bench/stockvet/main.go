// Stockvet is apilint's analyzers on x/tools' unitchecker. The benchmark holds
// apilint's own vet protocol against it.
package main

import (
	"log"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/apilint/apilint"
)

func main() {
	analyzers, err := apilint.Analyzers(apilint.Config{})
	if err != nil {
		log.Fatal(err)
	}
	unitchecker.Main(analyzers...)
}
