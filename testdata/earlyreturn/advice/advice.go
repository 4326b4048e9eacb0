package advice

import (
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"example.com/earlyreturn/spec"
)

func validatePlain(s spec.Spec) error {
	for _, port := range s.Ports {
		if port < 0 {
			return errors.New("port") // want `; collect the failures and return utilerrors.NewAggregate\(errs\) at the end`
		}
	}
	return nil
}

func combine(all []error) error { return utilerrors.NewAggregate(all) }

func validateStatus(s spec.Spec) error {
	for _, port := range s.Ports {
		if port < 0 {
			return reject("port") // want `; collect a field.ErrorList and return one apierrors.NewBadRequest under len\(errs\) > 0`
		}
	}
	return nil
}

func reject(reason string) error { return apierrors.NewBadRequest(reason) }

func validateOwnType(s spec.Spec) *spec.Problems {
	if s.Kind == "" {
		return spec.Missing("kind") // want `; combine the failures with Plus and return them at the end`
	}
	return validateOwner(s).Under("spec")
}

func validateOwner(s spec.Spec) *spec.Problems {
	if s.Owner == "" {
		return spec.Missing("owner")
	}
	return nil
}

func validateSingle(s spec.Spec, at *field.Path) *field.Error {
	for i, port := range s.Ports {
		if port < 0 {
			return field.Invalid(at.Index(i), port, "") // want `; return a field.ErrorList instead`
		}
	}
	return nil
}
