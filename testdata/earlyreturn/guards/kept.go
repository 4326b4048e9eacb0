package guards

import (
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"example.com/earlyreturn/spec"
)

func validateAndCheckEmpty(s spec.Spec, at *field.Path) error {
	var all field.ErrorList
	if s.Name == "" {
		all = append(all, field.Required(at, ""))
	}
	switch len(all) {
	case 0:
		return nil
	case 1:
		return all[0]
	}
	return all.ToAggregate()
}

func validateWithSeparateError(ctx context.Context, s spec.Spec, store spec.Store) (field.ErrorList, error) {
	var all field.ErrorList
	if s.Name == "" {
		all = append(all, field.Required(nil, ""))
	}
	if _, err := store.Get(ctx, s.Owner); err != nil {
		return nil, err
	}
	return all, nil
}

func validateBesideError(ctx context.Context, s spec.Spec, store spec.Store) field.ErrorList {
	all, err := validateWithSeparateError(ctx, s, store)
	if err != nil {
		return field.ErrorList{field.InternalError(nil, err)}
	}
	return all
}

func validateAnyOf(s spec.Spec) error {
	var all []error
	for _, item := range s.Items {
		err := item.Validate()
		if err == nil {
			return nil
		}
		all = append(all, err)
	}
	return errors.Join(all...)
}

func validateOnOtherPath(s spec.Spec) error {
	var all []error
	if s.TLS && s.Cert == "" {
		all = append(all, errors.New("cert"))
	}
	if !s.TLS {
		return nil
	}
	return errors.Join(all...)
}

func validateRatcheting(old, s spec.Spec) error {
	var all []error
	changed := false
	for key, value := range s.Labels {
		changed = changed || old.Labels[key] != value
		if value == "" {
			all = append(all, errors.New(key))
		}
	}
	if !changed {
		return nil
	}
	return errors.Join(all...)
}

func validateWithWarnings(s spec.Spec) error {
	var warnings []error
	if s.Link == "" {
		warnings = append(warnings, errors.New("link"))
	}
	if s.Owner == "" {
		return errors.New("owner")
	}
	fmt.Println(warnings)
	return nil
}

func validateDeferred(s spec.Spec) (err error) {
	var all []error
	defer func() { err = errors.Join(all...) }()
	if s.Link == "" {
		all = append(all, errors.New("link"))
	}
	return nil
}

func validateOnlyOne(s spec.Spec) error {
	var all []error
	if s.Link == "" {
		all = append(all, errors.New("link"))
	}
	if len(all) > 0 {
		return all[0]
	}
	return nil
}

type collector struct{ all []error }

func (c *collector) validateNextStage(s spec.Spec) error {
	if len(c.all) > 0 {
		return errors.New("the first stage failed")
	}
	if s.Link == "" {
		return errors.New("link")
	}
	return nil
}

func validateEitherForm(a, b spec.Item) error {
	var all []error
	err := a.Validate()
	if err == nil {
		return nil
	}
	all = append(all, err)
	if err = b.Validate(); err == nil {
		return nil
	}
	all = append(all, err)
	return errors.Join(all...)
}
