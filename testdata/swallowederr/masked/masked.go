// Package masked returns nil for errors. An expectation would pass for a reason,
// so each follows a TODO.
package masked

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"sync"
	"time"

	pkgerrors "github.com/pkg/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var work func() error

func shapes(n int, mu *sync.Mutex) error {
	if err := work(); err != nil {
		return nil // TODO // want `^shapes returns nil when work fails, so its caller sees success: return err, or say in a comment why it does not matter$`
	}
	if work() != nil {
		return nil // TODO // want `return the error`
	}
	if err := work(); nil == err {
		n++
	} else {
		mu.Unlock()
		_ = fmt.Errorf("working: %w", err)
		return nil // TODO // want `returns nil`
	}
	switch err := work(); err {
	case nil:
	case io.EOF:
		return nil
	default:
		return nil // TODO // want `returns nil`
	}
	switch err := work(); err.(type) {
	case nil:
	case *fs.PathError:
		return nil
	default:
		return nil // TODO // want `returns nil`
	}
	if err := work(); err != nil {
		if errors.Is(err, fs.ErrPermission) {
			return err
		}
		return nil // TODO // want `returns nil`
	}
	if err := work(); err != nil {
		klog.Error("Failed")
		return nil // TODO // want `returns nil`
	}
	if err := work(); err != nil || n == 0 {
		return nil
	}
	return work()
}

func afterTheSuccess() error {
	err := work()
	if err == nil {
		return work()
	}
	return nil // TODO // want `returns nil`
}

func wrappedAndForgotten() (err error) {
	if err = work(); err != nil {
		err = fmt.Errorf("working: %w", err)
		return nil // TODO // want `when work fails`
	}
	return work()
}

func leavesTheLoop() error {
	for {
		if err := work(); err != nil {
			break
		}
	}
	return nil // TODO // want `returns nil`
}

func wrongVariable() error {
	err := work()
	if err != nil {
		return err
	}
	if second := work(); second != nil {
		return err // TODO // want `returns err, which is nil here, when work fails.*return second`
	}
	return nil
}

func variableMayBeSet() error {
	err := work()
	if second := work(); second != nil {
		return err
	}
	return nil
}

type kind int

const unknown kind = 0

func zeros[T any](text string) (T, int, struct{}, error) {
	var zero T
	n, err := strconv.Atoi(text)
	if err != nil {
		return zero, n, struct{}{}, nil // TODO // want `when Atoi fails`
	}
	return zero, n, struct{}{}, nil
}

func answers(text string) (kind, int, error) {
	if err := work(); err != nil {
		return unknown, 0, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil {
		n = 8080
		return 0, n, nil
	}
	return 1, n, nil
}

func lookUp() (*int, bool, error) {
	if err := work(); err != nil {
		return nil, false, nil
	}
	return new(int), true, nil
}

func mustNotExist(name string) error {
	if _, err := os.Stat(name); err != nil {
		return nil
	}
	return fs.ErrExist
}

func removeIfThere(name string) error {
	if _, err := os.Stat(name); err == nil {
		return os.Remove(name)
	}
	return nil
}

type server struct {
	closed bool
	mode   string
	err    error
}

func (s *server) useMode(mode string) { s.mode = mode }

func (s *server) note(int) {}

func (s *server) decisions(ctx context.Context) error {
	if s.err != nil {
		return nil
	}
	if ctx.Err() != nil {
		return nil
	}
	if err := ctx.Err(); err != nil {
		return nil // TODO // want `when Err fails`
	}
	if err := work(); err != nil {
		if s.closed {
			return nil
		}
		return err
	}
	if err := work(); err != nil {
		select {
		case <-ctx.Done():
			return nil
		default:
			return err
		}
	}
	if err := work(); err != nil {
		if err := work(); err != nil {
			return err
		}
		return nil
	}
	if err := work(); err != nil {
		s.mode = "basic"
		return nil
	}
	if err := work(); err != nil {
		s.useMode("basic")
		return nil
	}
	if err := work(); err != nil {
		s.note(0)
		return nil // TODO // want `returns nil`
	}
	if err := work(); err != nil {
		if s.closed {
			s.mode = ""
		}
		return nil // TODO // want `returns nil`
	}
	err := work()
	if client.IgnoreNotFound(err) != nil {
		return err
	}
	if err != nil {
		return nil
	}
	return work()
}

func told(key string) error {
	if err := work(); err != nil {
		klog.V(2).Info("Skipping")
		return nil
	}
	if err := work(); err != nil {
		klog.Warning(err)
		return nil
	}
	if err := work(); err != nil {
		fmt.Println("skipping")
		return nil
	}
	if err := work(); err != nil {
		utilruntime.HandleError(fmt.Errorf("bad key %q", key))
		return nil
	}
	if err := work(); err != nil {
		klog.Error(err) // TODO // want `only logs err`
		return nil
	}
	return work()
}

func callbacks(list runtime.Object, run func(func() error) error) error {
	visit := func(runtime.Object) error {
		if err := work(); err != nil {
			return nil
		}
		return work()
	}
	return errors.Join(meta.EachListItem(list, visit), wait.Poll(time.Second, time.Minute, func() (done bool, _ error) {
		if err := work(); err != nil {
			return
		}
		return true, nil
	}), run(func() error {
		if err := work(); err != nil {
			return nil // TODO // want `returns nil`
		}
		return work()
	}))
}

func worker(ctx context.Context) error {
	for {
		if err := ctx.Err(); err != nil {
			return nil
		}
		if err := work(); err != nil {
			return err
		}
	}
}

func visitEntry(name string, _ fs.DirEntry, _ error) error {
	if err := work(); err != nil {
		return nil
	}
	return os.Remove(name)
}

func visitItem(runtime.Object) error {
	if err := work(); err != nil {
		return nil
	}
	return work()
}

func visitAll(list runtime.Object) error { return meta.EachListItem(list, visitItem) }

func rowsAbove(limit int) func(string) (*int, error) {
	return func(row string) (*int, error) {
		n, err := strconv.Atoi(row)
		if err != nil {
			return nil, nil
		}
		if n <= limit {
			return nil, nil
		}
		return &n, nil
	}
}

func wrapsTheWrongVariable() error {
	err := work()
	if err != nil {
		return err
	}
	if second := work(); second != nil {
		return pkgerrors.Wrap(err, "working") // TODO // want `returns err, which is nil here`
	}
	return nil
}

func comments() error {
	// The cache is only a shortcut.
	if err := work(); err != nil {
		return nil
	}

	if err := work(); err != nil {
		return nil //nolint:nilerr // the next run repeats it
	}

	// Best effort.
	err := work()
	if err != nil {
		return nil
	}

	// Work through the backlog.
	if err := work(); err != nil {
		return nil // TODO // want `returns nil`
	}

	// Work ahead if we can.
	if err := work(); err != nil {
		return nil
	}

	// Do the work.
	err = work()
	if err != nil {
		return nil // TODO // want `returns nil`
	}

	if err := work(); err != nil {
		//nolint:nilerr
		// return err
		// TODO(someone): find out whether
		// this is right.
		return nil // TODO // want `returns nil`
	}

	// The list is long, so sort it. Then save it.
	if err := work(); err != nil {
		return nil
	}

	// The list is sorted. Save it.
	if err := work(); err != nil {
		return nil // TODO // want `returns nil`
	}

	if err := work(); err != nil {
		return nil // TODO // want `returns nil`
	} else {
		// There is more to do only if that worked.
		_ = work()
	}

	if err := work(); err != nil { //apilint:ignore swallowederr the next run repeats it
		return nil
	}
	return work()
}
