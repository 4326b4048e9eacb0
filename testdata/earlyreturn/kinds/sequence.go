package kinds

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"example.com/earlyreturn/spec"
)

func ValidateFields(s spec.Spec) error {
	if s.Name == "" {
		return errors.New("name") // want `ValidateFields returns this failure before it checks s.Replicas, which does not depend on it; collect the failures and return errors.Join\(errs...\) at the end`
	}
	if s.Replicas < 0 {
		return fmt.Errorf("%s has negative replicas", s.Name)
	}
	if s.Owner == "" {
		return errors.New("owner")
	}
	return nil
}

func validateAfterRequiredThenFormat(s spec.Spec) error {
	if s.Name == "" {
		return errors.New("name")
	}
	if strings.Contains(s.GetName(), "/") {
		return errors.New("slash") // want `before it checks s.Owner`
	}
	if s.Owner == "" {
		return errors.New("owner")
	}
	return nil
}

func validateCases(s spec.Spec) error {
	switch {
	case s.Name == "":
		return errors.New("name") // want `before it checks s.Owner`
	case s.Owner == "":
		return errors.New("owner")
	}
	return nil
}

func validateChain(s spec.Spec) error {
	if s.Name == "" {
		return errors.New("name") // want `before it checks s.Owner`
	} else if s.Owner == "" {
		return errors.New("owner")
	}
	return nil
}

func validateThenDelegate(ctx context.Context, s *spec.Spec) error {
	if s.Name == "" {
		return errors.New("name") // want `before it checks s.Backup`
	}
	return s.Backup.Validate(ctx)
}

func validateThroughHelpers(s *spec.Spec) error {
	if err := checkName(s); err != nil {
		return fmt.Errorf("metadata: %w", err) // want `before it checks s.Replicas`
	}
	return checkReplicas(s)
}

func checkName(s *spec.Spec) error {
	if s.Name == "" {
		return errors.New("name")
	}
	return nil
}

func checkReplicas(s *spec.Spec) error {
	if s.Replicas < 0 {
		return fmt.Errorf("%s has negative replicas", s.Name)
	}
	return nil
}

func validateUnderOneFlag(s spec.Spec) error {
	if s.TLS && s.Cert == "" {
		return errors.New("cert") // want `before it checks s.Key`
	}
	if s.Key == "" && s.TLS {
		return errors.New("key")
	}
	return nil
}

func validateUnderOnePointer(s spec.Spec) error {
	if s.Limits != nil && s.Limits.CPU < 0 {
		return errors.New("cpu") // want `before it checks s.Limits.Memory`
	}
	if limits := s.Limits; limits != nil && limits.Memory < 0 {
		return errors.New("memory")
	}
	return nil
}

func validateAgainstLimit(s spec.Spec, limit int) error {
	if len(s.Name) > limit {
		return errors.New("name") // want `before it checks s.Owner`
	}
	if len(s.Owner) > limit {
		return errors.New("owner")
	}
	return nil
}

func validateUnusedParse(s spec.Spec) error {
	if _, err := url.Parse(s.Link); err != nil {
		return err // want `before it checks s.Owner`
	}
	if s.Owner != "" {
		return nil
	}
	return errors.New("owner")
}

func validateEnum(s spec.Spec) error {
	switch s.Kind {
	case "Job", "Service":
	default:
		return errors.New("kind") // want `before it checks s.Labels\["app"\]`
	}
	if _, ok := s.Labels["app"]; !ok {
		return errors.New("app")
	}
	return nil
}

func validateUpdate(before, after any) error {
	old, ok := before.(*spec.Spec)
	if !ok {
		return errors.New("type")
	}
	updated, ok := after.(*spec.Spec)
	if !ok {
		return errors.New("type")
	}
	if old.Kind != updated.Kind {
		return errors.New("kind is immutable") // want `before it checks old.Owner`
	}
	if old.Owner != updated.Owner {
		return errors.New("owner is immutable")
	}
	return nil
}

func validateDecoded(data []byte) error {
	var s spec.Spec
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	if s.Kind == "" {
		return errors.New("kind") // want `before it checks s.Owner`
	}
	if s.Owner == "" {
		return errors.New("owner")
	}
	return nil
}

func validateIntoNamedResult(s spec.Spec) (err error) {
	if s.Kind == "" {
		err = errors.New("kind")
		return // want `before it checks s.Owner`
	}
	if s.Owner == "" {
		err = errors.New("owner")
	}
	return
}

func validateWithLocalConstructor(s spec.Spec) error {
	fail := func(what string) error { return fmt.Errorf("%s: no %s", s.Name, what) }
	if s.Kind == "" {
		return fail("kind") // want `before it checks s.Owner`
	}
	if s.Owner == "" {
		return fail("owner")
	}
	return nil
}

func validateInLiteral(all []spec.Spec) error {
	check := func(s spec.Spec) error {
		if s.Kind == "" {
			return errors.New("kind") // want `validateInLiteral returns this failure before it checks s.Owner`
		}
		if s.Owner == "" {
			return errors.New("owner")
		}
		return nil
	}
	var problems []error
	for _, s := range all {
		problems = append(problems, check(s))
	}
	return errors.Join(problems...)
}

func validateLocalCopy(s spec.Spec) error {
	backup := s.Backup
	if err := validatePositive(backup.CPU, "cpu"); err != nil {
		return err // want `before it checks s.Backup.Memory`
	}
	return validatePositive(backup.Memory, "memory")
}

func validatePositive(n int, name string) error {
	if n <= 0 {
		return fmt.Errorf("%s is not positive", name)
	}
	return nil
}

var flagIn, flagOut string

var validateFlags = func() error {
	if flagIn == "" {
		return errors.New("in") // want `validateFlags returns this failure before it checks flagOut`
	}
	if flagOut == "" {
		return errors.New("out")
	}
	return nil
}

func problemsOf(s spec.Spec, at *field.Path) (field.ErrorList, error) {
	var all field.ErrorList
	if s.Kind == "" {
		all = append(all, field.Required(at.Child("kind"), ""))
		return all, nil // want `before it checks s.Owner.*append each failure to one field.ErrorList`
	}
	if s.Owner == "" {
		all = append(all, field.Required(at.Child("owner"), ""))
	}
	return all, nil
}

type unfinished struct{ Size int }

func (unfinished) Validate() error { return nil }

func validateBeforeStub(s spec.Spec, other unfinished) error {
	if s.Kind == "" {
		return errors.New("kind") // want `before it checks other.Validate\(\)`
	}
	return other.Validate()
}

func validateBothLimits(s spec.Spec) error {
	if err := checkLimits(s.Backup); err != nil {
		return err // want `before it checks s.Limits`
	}
	return checkLimits(*s.Limits)
}

func checkLimits(l spec.Limits) error {
	if l.CPU < 0 || l.Memory < 0 {
		return errors.New("negative")
	}
	return nil
}
