package fix

import (
	"errors"
	"fmt"
	"regexp"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"example.com/earlyreturn/spec"
)

var dnsLabel = regexp.MustCompile(`^[a-z]+$`)

func validatePlain(s *spec.Spec) error {
	if s == nil {
		return errors.New("spec")
	}

	// The name goes into a host name.
	if !dnsLabel.MatchString(s.Name) {
		return fmt.Errorf("bad name %q", s.Name) // want `before it checks`
	}
	for i := range s.Items {
		if err := checkItem(&s.Items[i]); err != nil {
			return err // want `loop`
		}
	}
	if s.Limits == nil {
		return errors.New("limits")
	}
	return checkLimits(s.Limits)
}

func checkItem(item *spec.Item) error {
	if item.Weight < 0 {
		return errors.New("weight")
	}
	return nil
}

func checkLimits(limits *spec.Limits) error {
	if limits.CPU < 0 {
		return errors.New("cpu")
	}
	return nil
}

func validateList(s spec.Spec, at *field.Path) field.ErrorList {
	seen := map[int]bool{}
	for i, port := range s.Ports {
		if seen[port] {
			return field.ErrorList{ // want `loop`
				field.Duplicate(at.Index(i), port),
			}
		}
		seen[port] = true
	}
	return nil
}

func validateExistingList(s spec.Spec, at *field.Path) field.ErrorList {
	all := field.ErrorList{}
	if s.Kind == "" {
		all = append(all, field.Required(at.Child("kind"), ""))
		return all // want `before it checks`
	}
	if s.Owner == "" {
		return append(all, field.Required(at.Child("owner"), ""))
	}
	return all
}

func validateStatus(s *spec.Spec, kind schema.GroupKind) ([]string, error) {
	for i, port := range s.Ports {
		if port < 0 {
			return nil, apierrors.NewInvalid(kind, s.GetName(), field.ErrorList{field.Invalid(field.NewPath("ports").Index(i), port, "")}) // want `loop`
		}
	}
	return nil, nil
}

func validateForbidden(s spec.Spec, resource schema.GroupResource) error {
	if s.TLS {
		return apierrors.NewForbidden(resource, s.Name, field.Forbidden(field.NewPath("tls"), "")) // want `before it checks`
	}
	if s.Link != "" {
		return apierrors.NewForbidden(resource, s.Name, field.Forbidden(field.NewPath("link"), ""))
	}
	return nil
}
