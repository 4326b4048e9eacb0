package nofix

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"example.com/earlyreturn/spec"
)

// The next item may be nil, and was never reached after a failure.
func validateRefs(s spec.Spec) error {
	for _, ref := range s.Refs {
		if ref.Weight < 0 {
			return errors.New("weight") // want `loop`
		}
	}
	return nil
}

func validateBeforeUnseenCode(ctx context.Context, s spec.Spec) error {
	if s.Kind == "" {
		return errors.New("kind") // want `before it checks`
	}
	return s.Backup.Validate(ctx)
}

func validateBeforeEffect(s *spec.Spec) error {
	if s.Kind == "" {
		return errors.New("kind") // want `before it checks`
	}
	s.Replicas = 1
	if s.Owner == "" {
		return errors.New("owner")
	}
	return nil
}

var errNoOwner = errors.New("owner")

func validateBeforeSentinel(s spec.Spec) error {
	if s.Kind == "" {
		return errors.New("kind") // want `before it checks`
	}
	if s.Owner == "" {
		return errNoOwner
	}
	return nil
}

func validateWithValue(s spec.Spec) (int, error) {
	for _, port := range s.Ports {
		if port < 0 {
			return 0, errors.New("port") // want `loop`
		}
	}
	return len(s.Ports), nil
}

func validateWithDifferentStatuses(s spec.Spec, kind schema.GroupKind) error {
	for _, item := range s.Items {
		if item.Weight < 0 {
			return apierrors.NewInvalid(kind, item.Name, field.ErrorList{field.Required(nil, "")}) // want `loop`
		}
	}
	return nil
}
