package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// repeats is the number of runs of which the median counts.
const repeats = 3

// A bench is a scratch folder with the tools, the caches and the module's copy.
// After its first error it measures nothing more.
type bench struct {
	scratch    string
	editedFile string
	edits      int
	err        error
}

func (b *bench) note(err error) { b.err = cmp.Or(b.err, err) }

type sample struct {
	wall      time.Duration
	peakBytes int64 // of the largest process
}

type profile struct{ cold, edited, unchanged sample }

func (b *bench) profile(c contender) (p profile) {
	log.Printf("timing %s", c.name)
	coldRuns := repeats
	if c.compiles {
		coldRuns = 1
	}
	p.cold = b.median(c, coldRuns, func() { b.note(os.RemoveAll(filepath.Join(b.scratch, "cache"))) })
	p.unchanged = b.median(c, repeats, func() {})
	p.edited = b.median(c, repeats, b.edit)
	return p
}

// compare prints a row for two contenders. They take turns, after a run each
// that warms the build cache, so that a change in the machine's load hits both.
func (b *bench) compare(title string, own, peer contender, prepare func()) {
	log.Printf("timing %s against %s", own.name, peer.name)
	b.measure(own)
	b.measure(peer)
	var owns, peers []sample
	for range repeats {
		owns, peers = append(owns, b.median(own, 1, prepare)), append(peers, b.median(peer, 1, prepare))
	}
	if ownWall, peerWall := middle(owns).wall, middle(peers).wall; b.err == nil {
		fmt.Printf("| %s | %s | %s | %.2fx |\n", title, seconds(ownWall), seconds(peerWall), peerWall.Seconds()/ownWall.Seconds())
	}
}

func (b *bench) median(c contender, runs int, prepare func()) sample {
	var samples []sample
	for range runs {
		prepare()
		samples = append(samples, b.measure(c))
	}
	return middle(samples)
}

func middle(samples []sample) sample {
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.wall, b.wall) })
	return samples[len(samples)/2]
}

func (b *bench) measure(c contender) sample {
	if b.err != nil {
		return sample{}
	}
	cmd := exec.Command(c.command[0], slices.Concat(c.command[1:], []string{"./..."})...)
	cmd.Dir = b.moduleDir()
	cmd.Env = append(cmd.Environ(), "GOWORK=off",
		"GOCACHE="+filepath.Join(b.scratch, "cache", "build"),
		"APILINT_CACHE="+filepath.Join(b.scratch, "cache", "lint", "apilint"),
		"GOLANGCI_LINT_CACHE="+filepath.Join(b.scratch, "cache", "lint", "golangci"))
	started := time.Now()
	out, err := cmd.CombinedOutput()
	wall := time.Since(started)
	if err != nil && cmd.ProcessState.ExitCode() != 1 { // 1 means findings
		b.note(fmt.Errorf("%s: %w\n%s", c.name, err, out))
		return sample{}
	}
	return sample{wall, peakBytes(cmd.ProcessState)}
}
