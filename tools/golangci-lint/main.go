// Golangci-lint is golangci-lint with the apilint plugin of this checkout linked in.
//
// It is what "golangci-lint custom" would build, without cloning anything.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/apilint/apilint/plugin"
)

func main() {
	// With this version, golangci-lint keys its cache on its own executable.
	if err := commands.Execute(commands.BuildInfo{Version: "(devel)", GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, "golangci-lint:", err)
		os.Exit(exitcodes.Failure)
	}
}
