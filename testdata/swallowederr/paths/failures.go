package paths

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"time"

	"k8s.io/client-go/util/workqueue"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func otherError(names []string) error {
	if err := work(); err != nil {
		klog.Error(err)
		for _, name := range names {
			observe(name)
		}
		return errBusy
	}
	if err := work(); err != nil {
		if cleanupErr := work(); cleanupErr != nil {
			klog.Error(cleanupErr)
		}
		return fmt.Errorf("working: %w", err)
	}
	if err := work(); err != nil {
		klog.Error(err)
		return refusal()
	}
	return nil
}

func refusal() error { return errors.New("refused") }

func laterCheckMayFail(errs []error) error {
	if err := work(); err != nil {
		klog.Error(err) // want `only logs err`
	}
	if err := work(); err != nil {
		return err
	}
	return errors.Join(errs...)
}

func remembered(names []string) error {
	failures, ok := 0, true
	for range names {
		if err := work(); err != nil {
			klog.Error(err)
			failures++
		}
		if err := work(); err != nil {
			klog.Error(err)
			ok = false
		}
		if err := work(); err != nil {
			klog.Error(err) // want `only logs err`
		}
	}
	if failures > 0 {
		return errBusy
	}
	if !ok {
		os.Exit(1)
	}
	return nil
}

func cleansUpAfterFailure() (result error) {
	defer func() {
		if result == nil {
			return
		}
		if err := work(); err != nil {
			klog.Error(err)
		}
	}()
	return work()
}

func loopsForever() error {
	for {
		if err := work(); err != nil {
			klog.Error(err) // want `only logs err`
		}
		if err := work(); err != nil {
			return err
		}
	}
}

func blocksForever() {
	klog.Error(work()) // want `only logs an error`
	select {}
}

type controller struct {
	queue    workqueue.TypedRateLimitingInterface[string]
	priority priorityqueue.PriorityQueue[string]
}

func (c *controller) later(key string) { c.queue.AddAfter(key, time.Second) }

func (c *controller) retries(key string) {
	if err := work(); err != nil {
		c.queue.AddRateLimited(key)
		klog.Error(err)
	}
	if err := work(); err != nil {
		klog.Error(err)
		c.later(key)
	}
	if err := work(); err != nil {
		klog.Error(err)
		c.priority.AddWithOpts(priorityqueue.AddOpts{RateLimited: true}, key)
	}
	if err := work(); err != nil {
		klog.Error(err) // want `only logs err`
		if c.queue.NumRequeues(key) < 5 {
			c.queue.AddRateLimited(key)
		}
	}
}

func requeues() (result reconcile.Result, _ error) {
	if err := work(); err != nil {
		klog.Error(err)
		return reconcile.Result{RequeueAfter: time.Second}, nil
	}
	if err := work(); err != nil {
		klog.Error(err)
		result.RequeueAfter = time.Second
	}
	if err := work(); err != nil {
		klog.Error(err) // want `only logs err`
		return reconcile.Result{RequeueAfter: 0}, nil
	}
	return result, nil
}

func answers(w http.ResponseWriter, r *http.Request) {
	if err := work(); err != nil {
		w.WriteHeader(503)
		klog.Error(err)
		return
	}
	if err := work(); err != nil {
		klog.Error(err)
		http.NotFound(w, r)
		return
	}
	if err := work(); err != nil {
		klog.Error(err) // want `only logs err`
		w.WriteHeader(http.StatusOK)
		return
	}
	w.WriteHeader(http.StatusBadRequest)
	if _, err := w.Write(nil); err != nil {
		klog.Error(err) // want `only logs err`
	}
}

func failed(err error) outcome { return outcome{Err: err} }

func answersWithAnotherError() outcome {
	if err := work(); err != nil {
		klog.Error(err)
		return failed(errBusy)
	}
	return outcome{}
}

func flushesAndExits() {
	if err := work(); err != nil {
		klog.Error(err)
		klog.FlushAndExit(time.Second, 1)
	}
}
