package fixes

import (
	"fmt"
	"log"
	"log/slog"
	"os"
)

func plain(name string) {
	err := work()
	log.Printf("cannot save %s: %v\n", name, err) // want `only logs`

	log.Println("cannot save:", err) // want `only logs`

	slog.Error("100% failed", "name", name, "err", err) // want `only logs`

	slog.Error(name, "err", err, name, os.Getpid()) // want `only logs`

	log.Print(fmt.Sprintf("cannot save %s: %v", name, err)) // want `only logs`

	log.Printf("%s: cannot save %q", err.Error(), name) // want `only logs`
}
