package output

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

// IsTerminal reports whether a person is reading what is written to file.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// WantsColour reports whether file is a terminal whose user has not opted out.
func WantsColour(file *os.File) bool {
	return IsTerminal(file) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// Progress keeps one line of a terminal up to date, once a run has taken a second.
type Progress struct {
	done, total atomic.Int64
	stop        func()
}

// StartProgress starts the clock. It shows nothing unless file is a terminal.
func StartProgress(file *os.File) *Progress {
	p := &Progress{stop: func() {}}
	if !IsTerminal(file) {
		return p
	}
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { p.draw(file, stopped) })
	p.stop = sync.OnceFunc(func() {
		close(stopped)
		drawing.Wait()
	})
	return p
}

// Update records how many packages are done.
func (p *Progress) Update(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

// Stop erases the line. It may be called more than once.
func (p *Progress) Stop() { p.stop() }

func (p *Progress) draw(file *os.File, stopped <-chan struct{}) {
	shown := 0 // columns
	for wait := time.Second; ; wait = 100 * time.Millisecond {
		select {
		case <-stopped:
			if shown > 0 {
				fmt.Fprintf(file, "\r%*s\r", shown, "")
			}
			return
		case <-time.After(wait):
		}
		line := "apilint: loading packages"
		if total := p.total.Load(); total > 0 {
			line = fmt.Sprintf("apilint: checked %d of %d packages", p.done.Load(), total)
		}
		shown = max(shown, len(line))
		fmt.Fprintf(file, "\r%-*s", shown, line)
	}
}
