package plugin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	adm "k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/apiserver/pkg/endpoints/request"
)

type base struct {
	*adm.Handler
	registries []string
	authz      authorizer.Authorizer
	lookUp     func(name string) (*corev1.Namespace, error)
}

type conditions struct{ base }

func (p *conditions) Validate(ctx context.Context, a adm.Attributes, _ adm.ObjectInterfaces) error {
	if a.GetName() == "root" {
		return errors.New("reserved") // want `conditions.Validate rejects the request with errors.New, which the client gets as a 500; return it inside admission.NewForbidden`
	}
	if !p.WaitForReady() {
		return errors.New("not ready")
	}
	if a.GetObject() == nil || a.GetUserInfo() == nil {
		return errors.New("incomplete attributes")
	}
	pod, ok := a.GetObject().(*corev1.Pod)
	if !ok {
		return fmt.Errorf("unexpected %T", a.GetObject())
	}
	if _, ok := request.UserFrom(ctx); !ok {
		return errors.New("no user in the context")
	}
	accessor, err := meta.Accessor(pod)
	if err != nil {
		return fmt.Errorf("no metadata: %w", err)
	}
	if len(accessor.GetLabels()) > 9 {
		if len(p.registries) == 0 {
			return errors.New("not configured")
		}
		return errors.New("too many labels") // want `rejects the request`
	}
	if pod.Spec.SecurityContext == nil {
		return errors.New("no security context") // want `rejects the request`
	}
	switch pod.Spec.RestartPolicy {
	case corev1.RestartPolicyAlways:
	default:
		return errors.New("must restart") // want `rejects the request`
	}
	switch a.GetOldObject().(type) {
	case *corev1.Pod:
	default:
		return errors.New("unexpected type")
	}
	decision, reason, err := p.authz.Authorize(ctx, authorizer.AttributesRecord{User: a.GetUserInfo()})
	switch {
	case err != nil:
		return fmt.Errorf("authorizing: %w", err)
	case decision != authorizer.DecisionAllow:
		return errors.New(reason) // want `rejects the request`
	}
	found := false
	for _, c := range pod.Spec.Containers {
		if c.Name == "main" {
			found = true
		}
	}
	if !found {
		return errors.New("no main container") // want `rejects the request`
	}
	return nil
}

func (p *conditions) Admit(_ context.Context, a adm.Attributes, _ adm.ObjectInterfaces) error {
	pod, ok := asPod(a)
	if !ok {
		return errors.New("not a pod")
	}
	if _, err := strconv.Atoi(pod.Annotations["weight"]); err != nil {
		return fmt.Errorf("bad weight: %w", err) // want `rejects the request`
	}
	if _, err := strconv.Atoi(os.Getenv("WEIGHT")); err != nil {
		return fmt.Errorf("bad default weight: %w", err)
	}
	if _, err := os.ReadFile(pod.Name); err != nil {
		return errors.New("cannot read the profile")
	}
	var limits struct{ Max int }
	if err := json.Unmarshal([]byte(pod.Annotations["limits"]), &limits); err != nil {
		return errors.New("bad limits: " + err.Error()) // want `rejects the request`
	}
	if limits.Max < 0 {
		return errors.New("negative limit") // want `rejects the request`
	}
	namespace, err := p.lookUp(a.GetNamespace())
	if apierrors.IsNotFound(err) {
		return errors.New("no such namespace") // want `rejects the request`
	}
	if err != nil {
		return fmt.Errorf("getting the namespace: %w", err)
	}
	if namespace.UID == "" {
		return errors.New("the cache is corrupt")
	}
	return p.checkImage(pod.Spec.Containers[0].Image)
}

func asPod(a adm.Attributes) (*corev1.Pod, bool) {
	pod, ok := a.GetObject().(*corev1.Pod)
	return pod, ok
}

func (p *base) checkImage(image string) error {
	for _, registry := range p.registries {
		if strings.HasPrefix(image, registry) {
			return nil
		}
	}
	return errors.New("registry not allowed") // want `base.checkImage, reached from conditions.Admit, rejects the request`
}

type converting struct{ base }

func (p *converting) Validate(_ context.Context, a adm.Attributes, _ adm.ObjectInterfaces) error {
	if err := checkName(a.GetName()); err != nil {
		return adm.NewForbidden(a, err)
	}
	if err := checkName(p.registries[0]); err != nil {
		return err // of the server's own config
	}
	err := checkName(a.GetNamespace())
	if err != nil {
		err = adm.NewForbidden(a, err)
	}
	return err
}

func (p *converting) Admit(_ context.Context, a adm.Attributes, _ adm.ObjectInterfaces) (err error) {
	defer func() {
		if err != nil {
			err = adm.NewForbidden(a, err)
		}
	}()
	return checkName(a.GetName())
}

func checkName(name string) error {
	if name == "" {
		return errors.New("no name")
	}
	return nil
}

type fallingThrough struct{ base }

func (p *fallingThrough) Validate(_ context.Context, a adm.Attributes, _ adm.ObjectInterfaces) error {
	if a.GetSubresource() != "" {
		return nil
	}
	if pod, ok := a.GetObject().(*corev1.Pod); ok {
		return p.checkImage(pod.Spec.Containers[0].Image)
	}
	return errors.New("not a pod")
}

type listed struct{ base }

var checks = []func(*corev1.Pod) error{noHostNetwork}

func noHostNetwork(pod *corev1.Pod) error {
	if pod.Spec.HostNetwork {
		return errors.New("host network") // want `noHostNetwork, reached from listed.Validate, rejects the request`
	}
	return nil
}

func (p *listed) Validate(_ context.Context, a adm.Attributes, _ adm.ObjectInterfaces) error {
	switch pod := a.GetObject().(type) {
	case *corev1.Pod:
		for _, check := range checks {
			if err := check(pod); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *listed) Admit(_ context.Context, a adm.Attributes, _ adm.ObjectInterfaces) error {
	type job struct{ name, registry string }
	if own := (job{name: a.GetName(), registry: "local"}); own.name == "" {
		return errors.New("no name") // want `rejects the request`
	}
	if mixed := (job{name: a.GetName(), registry: p.registries[0]}); mixed.registry == "" {
		return errors.New("no registry")
	}
	return nil
}

type collecting struct{ base }

func (p *collecting) Validate(_ context.Context, a adm.Attributes, _ adm.ObjectInterfaces) error {
	var errs []error
	for _, c := range a.GetObject().(*corev1.Pod).Spec.Containers {
		if c.TTY {
			errs = append(errs, adm.NewForbidden(a, errors.New("tty")))
		}
	}
	return utilerrors.NewAggregate(errs) // want `collecting.Validate wraps an API status error in utilerrors.NewAggregate, so the client gets a 500 in place of its code; return one status error, unwrapped`
}

func (p *collecting) Admit(_ context.Context, a adm.Attributes, _ adm.ObjectInterfaces) error {
	var errs []error
	if a.GetName() == "" {
		errs = append(errs, errors.New("no name")) // want `rejects the request`
	}
	if list := checkFields(a.GetName()); len(list) > 0 {
		return fmt.Errorf("invalid: %w", list.ToAggregate()) // want `rejects the request`
	}
	return errors.Join(errs...)
}

func checkFields(name string) (list field.ErrorList) {
	if name == "x" {
		list = append(list, field.Invalid(field.NewPath("name"), name, "too short"))
	}
	return list
}

// A mixin is no plugin until a type embeds it beside Handles.
type mixin struct{}

func (mixin) Admit(_ context.Context, a adm.Attributes, _ adm.ObjectInterfaces) error {
	if a.IsDryRun() {
		return errors.New("no dry runs") // want `mixin.Admit rejects the request`
	}
	return nil
}

type assembled struct {
	*adm.Handler
	mixin
}

type generic[T any] struct{ *adm.Handler }

func (*generic[T]) Admit(_ context.Context, a adm.Attributes, _ adm.ObjectInterfaces) error {
	if a.IsDryRun() {
		return errors.New("no dry runs") // want `generic.Admit rejects the request`
	}
	return nil
}

type notAPlugin struct{}

func (notAPlugin) Validate(_ context.Context, a adm.Attributes, _ adm.ObjectInterfaces) error {
	if a.IsDryRun() {
		return errors.New("no dry runs")
	}
	return nil
}

// A worker is called through a queue, and its status shows where its errors go.
type worker struct{}

func (worker) evaluate(a adm.Attributes, limit int) error {
	if limit < 0 {
		return errors.New("bad config")
	}
	if a.GetName() == "" {
		return adm.NewForbidden(a, errors.New("no name"))
	}
	if len(a.GetName()) > limit {
		return errors.New("long name") // want `worker.evaluate rejects the request`
	}
	return nil
}

type callError struct{ status error }

func (e *callError) Error() string { return e.status.Error() }

type measuring struct {
	base
	usage func(*corev1.Pod) ([]string, error)
}

func (p measuring) Admit(_ context.Context, a adm.Attributes, _ adm.ObjectInterfaces) error {
	if used, _ := p.usage(a.GetObject().(*corev1.Pod)); len(used) > 9 {
		return errors.New("over quota") // want `rejects the request`
	}
	err := callOut()
	if failed, ok := err.(*callError); ok {
		return failed.status
	}
	return err
}

func callOut() error { return &callError{apierrors.NewBadRequest("no")} }

type normalising struct{ base }

func (normalising) Admit(_ context.Context, a adm.Attributes, _ adm.ObjectInterfaces) error {
	if err := mixedErrors(a); err != nil {
		return adm.NewForbidden(a, err)
	}
	return nil
}

func mixedErrors(a adm.Attributes) error {
	if a.GetName() == "" {
		return adm.NewForbidden(a, errors.New("no name"))
	}
	if a.IsDryRun() {
		return errors.New("no dry runs")
	}
	return nil
}
