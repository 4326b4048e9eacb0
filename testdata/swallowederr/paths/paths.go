// Package paths has errors whose fate depends on the paths through their log call.
package paths

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	pkgerrors "github.com/pkg/errors"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/klog/v2"
)

var (
	work    func() error
	observe func(any)
	errBusy = errors.New("busy")
)

func messages(ctx context.Context, names []string) error {
	if err := work(); err != nil {
		klog.ErrorS(err, "Failed") // want `^messages only logs err: return it, or pass it to utilruntime.HandleErrorWithContext\(ctx, \.\.\.\)$`
	}
	for range names {
		if err := work(); err != nil {
			klog.ErrorS(err, "Failed") // want `^messages only logs err: pass it to`
			continue
		}
		if err := work(); err != nil {
			klog.ErrorS(err, "Failed") // want `return it, or`
			return nil
		}
	}
	return nil
}

func shadowedContext(ctx context.Context, logger klog.Logger) {
	if ctx := "text"; ctx != "" {
		klog.ErrorS(work(), "Failed") // want `only logs an error: pass it to utilruntime.HandleErrorWithLogger\(logger, \.\.\.\)$`
	}
}

func handledBefore() {
	err := work()
	observe(err)
	if err != nil {
		klog.ErrorS(err, "Failed")
	}
}

func handledOnlyWhenNil() error {
	err := work()
	if err != nil {
		klog.ErrorS(err, "Failed") // want `only logs err`
	}
	if err == nil {
		return err
	}
	return nil
}

func checkedByName() {
	err := work()
	if failed := err != nil; failed {
		_ = err.Error()
		klog.ErrorS(err, "Failed") // want `only logs err`
	}
}

func handledOnAnotherPath(strict bool) error {
	if err := work(); err != nil {
		if strict {
			return err
		}
		klog.ErrorS(err, "Failed") // want `only logs err`
	}
	return nil
}

func textIsFollowed() string {
	if err := work(); err != nil {
		text := strings.ToLower(fmt.Sprintf("failed: %v", err))
		klog.Error(text) // want `only logs an error`
	}
	if err := work(); err != nil {
		text := err.Error()
		klog.Error(errors.New(text))
		return text
	}
	return ""
}

func wrapperIsFollowed() error {
	if err := work(); err != nil {
		err = pkgerrors.Wrap(err, "working")
		klog.Error(err) // want `only logs err`
	}
	if err := work(); err != nil {
		klog.Error(describe(err)) // want `only logs err`
	}
	err := work()
	klog.Error(describe(err))
	return err
}

func describe(err error) string { return "failed: " + err.Error() }

func copied() error {
	var last error
	for range 3 {
		if err := work(); err != nil {
			klog.Error(err)
			last = err
		}
	}
	return last
}

func collected(log bool) error {
	var errs []error
	for range 3 {
		if err := work(); err != nil {
			errs = append(errs, err)
		}
	}
	if log {
		klog.Error(utilerrors.NewAggregate(errs)) // want `only logs errs`
		return nil
	}
	for _, err := range errs {
		klog.Error(err)
	}
	return errors.Join(errs...)
}

func selected(failures chan error) {
	if err := work(); err != nil {
		select {
		case failures <- err:
		default:
			klog.ErrorS(err, "Nobody is listening") // want `only logs err`
		}
	}
	select {
	case err := <-failures:
		klog.Error(err) // want `only logs err`
	default:
	}
	for err := range failures {
		klog.Error(err) // want `only logs err`
	}
}

type outcome struct {
	Name string
	Err  error
}

func (o *outcome) stored() {
	if o.Err != nil {
		klog.Error(o.Err)
	}
	if err := o.Err; err != nil {
		klog.Error(err)
	}
}

func inAStruct(in, out chan outcome) {
	if first := <-in; first.Err != nil {
		klog.Error(first.Err) // want `only logs`
		observe(first.Name)
	}
	second := <-in
	out <- second
	if second.Err != nil {
		klog.Error(second.Err)
	}
}

func accessor(rows interface{ Err() error }) error {
	if rows.Err() != nil {
		klog.Error(rows.Err())
	}
	return rows.Err()
}

func classified() {
	err := work()
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		klog.Error(pathErr)
	}
	if gone := apierrors.IsNotFound(err); gone {
		klog.Error(err)
	}
	if err == io.EOF || isBusy(err) {
		klog.Error(err)
	}
	if err != nil && !isBusy(err) {
		klog.Error(err) // want `only logs err`
	}
	switch typed := err.(type) {
	case nil:
	case *fs.PathError, *os.LinkError:
		klog.Error(typed)
	default:
		klog.Error(typed) // want `only logs the error in typed`
	}
	switch err {
	case io.EOF:
		klog.Error(err)
	default:
		klog.Error(err) // want `only logs err`
	}
	if _, ok := err.(*fs.PathError); ok {
		klog.Error(err)
	} else {
		klog.Error(err) // want `only logs err`
	}
}

func isBusy(err error) bool { return errors.Is(err, errBusy) }

func deferredHandler() {
	var err error
	defer func() { observe(err) }()
	if err = work(); err != nil {
		klog.Error(err)
	}
}

func deferredPointer(report func(*error)) {
	var err error
	defer report(&err)
	if err = work(); err != nil {
		klog.Error(err)
	}
}

func closureLogs() {
	err := work()
	go func() {
		klog.Error(err) // want `only logs err`
	}()
}

func closureAssigns(run func(func())) {
	var err error
	run(func() { err = work() })
	if err != nil {
		klog.Error(err) // want `only logs err`
	}
}

func closureLogsWhatIsReturned() error {
	var err error
	defer func() { klog.Error(err) }()
	err = work()
	return err
}

func note(name string, err error) {
	if err != nil {
		klog.ErrorS(err, "Failed", "name", name)
	}
}

func noteTwice(err error) { note("a", err); note("b", err) }

func whisper(err error) { klog.V(4).Info(err) }

func must(err error) {
	if err != nil {
		klog.Error(err)
		os.Exit(1)
	}
}

func recurse(err error) { klog.Error(err); recurse(err) }

func wrappers() {
	noteTwice(work()) // want `only logs an error \(through noteTwice\)`
	whisper(work())
	must(work())
	recurse(work())
	local := func(err error) { klog.Error(err) }
	if err := work(); err != nil {
		local(err) // want `only logs err \(through local\)`
	}
}

func moreThanALogger(err error, keep bool) {
	if keep {
		observe(err)
		return
	}
	klog.Error(err) // want `only logs err`
}

func walk() error {
	return filepath.WalkDir(".", func(_ string, _ fs.DirEntry, err error) error {
		if err != nil {
			klog.Error(err) // want `only logs err: pass it`
		}
		return nil
	})
}
