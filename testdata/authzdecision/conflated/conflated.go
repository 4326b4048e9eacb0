package conflated

import (
	"errors"
	"fmt"
)

var errDenied = errors.New("denied")

type lookUpError struct{ error }

func isAdmin(string) (bool, error) { return false, nil }

type policy struct{}

func (policy) Authorize(user string) error {
	ok, err := isAdmin(user)
	if err != nil {
		return err
	}
	if !ok {
		return errors.New("denied") // want `policy.Authorize returns this denial and a failed call's error alike`
	}
	return nil
}

func authorizeWrapped(user string) (err error) {
	ok, err := isAdmin(user)
	if err != nil {
		return fmt.Errorf("looking up %s: %w", user, err)
	}
	if !ok {
		err = fmt.Errorf("%s is no admin", user) // want `authorizeWrapped returns this denial`
		return
	}
	return nil
}

func authorizeWithSentinel(user string) error {
	if user == "" {
		return errors.New("no user")
	}
	if _, err := isAdmin(user); err != nil {
		return err
	}
	return fmt.Errorf("%w: %s", errDenied, user)
}

func authorizeWithType(user string) error {
	if _, err := isAdmin(user); err != nil {
		return lookUpError{err}
	}
	return errors.New("denied")
}

func authorizeOrDelegate(user string) error {
	if user == "" {
		return errors.New("denied")
	}
	return policy{}.Authorize(user)
}

func authorizeThatOnlyFails(user string) error {
	if _, err := isAdmin(user); err != nil {
		if user == "" {
			return errors.New("look-up failed")
		}
		return err
	}
	return nil
}

func authorizeWithVerdict(user string) (bool, error) {
	if _, err := isAdmin(user); err != nil {
		return false, err
	}
	return false, errors.New("denied")
}

func authorizerSetup(user string) error {
	if _, err := isAdmin(user); err != nil {
		return err
	}
	return errors.New("no config")
}
