package configured

import (
	"errors"

	"example.com/earlyreturn/configured/errs"
	"example.com/earlyreturn/spec"
)

type Config struct{ spec.Spec }

func (c Config) Check() error {
	if c.Kind == "" {
		return errors.New("kind") // want `Config.Check returns .* return errs.Combine\(allErrs...\) at the end`
	}
	if c.Owner == "" {
		return errors.New("owner")
	}
	return nil
}

func validateNotes(s spec.Spec) error {
	var err error
	if s.Kind == "" {
		err = errs.Note(err, "kind")
	}
	if !s.TLS {
		return nil // want `collected in err`
	}
	return errs.Combine(err)
}
