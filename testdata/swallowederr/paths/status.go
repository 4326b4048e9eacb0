package paths

import (
	"errors"
	"os"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

var finalStatus int

func quit() {
	if !prepare() {
		os.Exit(1)
	}
	if start() != 0 {
		os.Exit(start())
	}
	os.Exit(finalStatus)
}

func start() int {
	if err := work(); err != nil {
		klog.Error(err)
		return 1
	}
	if err := work(); err != nil {
		klog.Error(err) // want `only logs err`
		return 0
	}
	if err := work(); err != nil {
		klog.Error(err)
		finalStatus = 2
	}
	return 0
}

// Execute's result is an exit status by its name alone.
func Execute() int {
	if err := work(); err != nil {
		klog.Error(err)
		return 1
	}
	return 0
}

func replicas() int {
	if err := work(); err != nil {
		klog.Error(err) // want `only logs err`
		return 1
	}
	return 3
}

func prepare() bool {
	if err := work(); err != nil {
		klog.Error(err)
		return false
	}
	return true
}

func isReady() bool {
	if err := work(); err != nil {
		klog.Error(err) // want `only logs err`
		return false
	}
	return true
}

func poll() {
	if !isReady() {
		observe("waiting")
	}
}

func denies() admission.Response {
	if err := work(); err != nil {
		klog.Error(err)
		return admission.Denied("try again")
	}
	if err := work(); err != nil {
		klog.Error(err) // want `only logs err`
		return admission.Allowed("")
	}
	return admission.Allowed("")
}

func reviews() *admissionv1.AdmissionResponse {
	if err := work(); err != nil {
		klog.Error(err)
		return &admissionv1.AdmissionResponse{Result: &metav1.Status{Message: "try again"}}
	}
	if err := work(); err != nil {
		klog.Error(err) // want `only logs err`
		return &admissionv1.AdmissionResponse{Allowed: true, Result: &metav1.Status{}}
	}
	return nil
}

func logsThenSorts() {
	if err := work(); err != nil {
		klog.Error(err)
		if errors.Is(err, errBusy) {
			return
		}
		os.Exit(1)
	}
}

func assignsTooLate() error {
	err := work()
	defer func() {
		if err = work(); err != nil {
			klog.Error(err) // want `only logs err`
		}
	}()
	return err
}

func assignsTheResult() (err error) {
	defer func() {
		if err = work(); err != nil {
			klog.Error(err)
		}
	}()
	return work()
}

type runner struct{ failed, dirty bool }

func (r *runner) step() {
	if err := work(); err != nil {
		r.failed = true
		klog.Error(err)
	}
	if err := work(); err != nil {
		r.dirty = true
		klog.Error(err) // want `only logs err`
	}
}
