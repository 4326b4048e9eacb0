package kinds

import (
	"errors"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"example.com/earlyreturn/spec"
)

func validatePastGuard(s spec.Spec, at *field.Path) field.ErrorList {
	var all field.ErrorList
	if s.Name == "" {
		all = append(all, field.Required(at, ""))
	}
	if s.Limits == nil {
		return field.ErrorList{field.Required(at, "")} // want `validatePastGuard returns without the errors collected in all; add this result to all and return all`
	}
	if s.Limits.CPU < 0 {
		all = append(all, field.Required(at, ""))
	}
	return all
}

func validatePastSuccess(s spec.Spec, at *field.Path) error {
	all := validatePastGuard(s, at)
	if !s.TLS {
		return nil // want `collected in all; return all.ToAggregate\(\)`
	}
	if s.Cert == "" {
		all = append(all, field.Required(at, ""))
	}
	return all.ToAggregate()
}

func validateFirstOfCallee(s spec.Spec, at *field.Path) error {
	if all := validatePastGuard(s, at); len(all) > 0 {
		return all[0] // want `returns only the first error in all`
	}
	return nil
}

func validateAndDelegate(s spec.Spec, at *field.Path) field.ErrorList {
	var all field.ErrorList
	if s.Owner == "" {
		all = append(all, field.Required(at, ""))
	}
	return validatePastGuard(s, at) // want `collected in all`
}

func validateJoined(s spec.Spec) error {
	var err error
	for _, item := range s.Items {
		err = errors.Join(err, item.Validate())
	}
	if s.Limits == nil {
		return nil // want `collected in err; return err`
	}
	return err
}

func validateCombined(s spec.Spec) (all *spec.Problems) {
	if s.Owner == "" {
		all = all.Plus(spec.Missing("owner"))
	}
	if s.Kind == "" {
		return spec.Missing("kind").Under("spec") // want `collected in all`
	}
	return all
}
