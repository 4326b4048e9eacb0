// Bench times apilint's three front ends against their peers on one module,
// and prints the tables of docs/performance.md.
//
//	go run ./tools/bench [-quick] [DIR]
//
// It works on a copy of the module and with caches of its own. Each empty-cache
// row of a peer compiles all dependencies, which takes minutes.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"time"
)

func main() {
	log.SetFlags(0)
	quick := flag.Bool("quick", false, "compare only the standalone command")
	flag.Parse()
	if err := run(cmp.Or(flag.Arg(0), "examples/operator"), *quick); err != nil {
		log.Fatal(err)
	}
}

func run(module string, quick bool) error {
	scratch, err := os.MkdirTemp("", "apilint-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // a leftover temporary folder harms nothing
	b := &bench{scratch: scratch}
	if err := errors.Join(b.installTools(), b.copyModule(module)); err != nil {
		return err
	}
	fmt.Printf("%s, %d cores, %s\n\n", module, runtime.NumCPU(), runtime.Version())

	contenders := []contender{b.golangci("golangci-lint", peerConfig), b.apilint("apilint")}
	if !quick {
		contenders = append(contenders, b.vet("go vet -vettool", "apilint"), b.golangci("plugin", pluginConfig))
	}
	var profiles []profile
	for _, c := range contenders {
		profiles = append(profiles, b.profile(c))
	}
	if b.err != nil {
		return b.err
	}
	printProfiles(contenders, profiles)

	fmt.Print("\n| Comparison | apilint | Peer | Ratio |\n|---|---|---|---|\n")
	b.compare("`-rules doccomment`, against revive's `exported`", b.apilint("doccomment", "-rules", "doccomment"), b.revive(), b.withoutLintCache)
	if !quick {
		b.compare("first go vet run with a warm build cache, against unitchecker", b.vet("vet", "apilint"), b.vet("unitchecker", "stockvet"), b.withoutVetResults)
		b.compare("errcheck and the plugin, against errcheck alone", b.golangci("both", bothConfig), b.golangci("errcheck", errcheckConfig), b.withoutLintCache)
	}
	return b.err
}

func printProfiles(contenders []contender, profiles []profile) {
	fmt.Print("| | Empty caches | One file edited | Unchanged | Peak memory, empty caches |\n|---|---|---|---|---|\n")
	peer := profiles[0]
	for i, p := range profiles {
		against := func(own, peers time.Duration) string {
			if i == 0 {
				return seconds(own)
			}
			return fmt.Sprintf("%s (%.1fx)", seconds(own), peers.Seconds()/own.Seconds())
		}
		memory := fmt.Sprintf("%d MB", p.cold.peakBytes>>20)
		if i > 0 {
			memory += fmt.Sprintf(" (%.0f%%)", 100*float64(p.cold.peakBytes)/float64(peer.cold.peakBytes))
		}
		fmt.Printf("| %s | %s | %s | %s | %s |\n", contenders[i].name,
			against(p.cold.wall, peer.cold.wall), against(p.edited.wall, peer.edited.wall), against(p.unchanged.wall, peer.unchanged.wall), memory)
	}
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.2f s", d.Seconds()) }
