package kinds

import (
	"errors"
	"fmt"
	"strings"

	"example.com/earlyreturn/spec"
)

func validatePorts(s spec.Spec) error {
	for i := 0; i < len(s.Ports); i++ {
		if s.Ports[i] <= 0 {
			return errors.New("port") // want `validatePorts returns at the first failure in its loop over s.Ports, so later ones go unreported`
		}
	}
	return nil
}

func validateItems(s spec.Spec) error {
	for i := range s.Items {
		if err := s.Items[i].Validate(); err != nil {
			return fmt.Errorf("item %d: %w", i, err) // want `loop over s.Items`
		}
	}
	return nil
}

func validateUnique(s spec.Spec) error {
	seen := map[string]bool{}
	for _, ref := range s.Refs {
		if ref == nil {
			return errors.New("nil")
		}
		if seen[ref.Name] {
			return errors.New("duplicate") // want `loop over s.Refs`
		}
		seen[ref.Name] = true
	}
	return nil
}

func validatePairs(s spec.Spec) error {
	for i, a := range s.Items {
		for _, b := range s.Items[:i] {
			if a.Name == b.Name {
				return errors.New("duplicate") // want `loop over s.Items,`
			}
		}
	}
	return nil
}

var checks = []func(spec.Spec) error{}

func validateWithChecks(s spec.Spec) error {
	var err error
	for _, check := range checks {
		if err = check(s); err != nil {
			return err // want `loop over checks`
		}
	}
	return nil
}

func validateRequiredLabels(s spec.Spec) error {
	for _, key := range []string{"app", "tier"} {
		if s.Labels[key] == "" {
			return errors.New(key) // want `in this loop`
		}
	}
	return nil
}

func validateLabels(s spec.Spec) error {
	for key := range s.Labels {
		if strings.HasPrefix(key, "x-") {
			continue
		}
		return errors.New(key) // want `loop over s.Labels`
	}
	return nil
}

func validateHostList(s spec.Spec) error {
	for _, host := range strings.Split(s.Hosts, ",") {
		if host == "" {
			return errors.New("empty") // want `loop over strings.Split`
		}
	}
	return nil
}

func validateReferences(s spec.Spec) error {
	for _, ref := range s.Refs {
		found := false
		for _, item := range s.Items {
			if item.Name == ref.Name {
				found = true
				break
			}
		}
		if !found {
			return errors.New("dangling") // want `loop over s.Refs`
		}
	}
	return nil
}

func validateBothKinds(s spec.Spec) error {
	if s.Owner == "" {
		return errors.New("owner") // want `before it checks s.Items\[\*\].Name`
	}
	for _, item := range s.Items {
		switch item.Name {
		case "a", "b":
		default:
			return errors.New("name") // want `loop over s.Items`
		}
	}
	return nil
}

func validateItemsThenAll(s *spec.Spec) (all *spec.Problems) {
	if s.Owner == "" {
		all = all.Plus(spec.Missing("owner"))
	}
	for _, port := range s.Ports {
		if port < 0 {
			return all.Plus(spec.Missing("port")) // want `in its loop over s.Ports`
		}
	}
	if spec.Verify(s) != nil {
		all = all.Plus(spec.Missing("something"))
	}
	return all
}
