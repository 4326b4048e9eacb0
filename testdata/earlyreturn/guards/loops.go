package guards

import (
	"context"
	"errors"
	"strings"

	"example.com/earlyreturn/spec"
)

func validateCharacters(s spec.Spec) error {
	for _, r := range s.Name {
		if r > 127 {
			return errors.New("not ASCII")
		}
	}
	for _, label := range strings.Split(s.Link, ".") {
		if label == "" {
			return errors.New("empty label")
		}
	}
	return nil
}

func validateTotal(s spec.Spec) error {
	total := 0
	for _, item := range s.Items {
		total += item.Weight
		if total > 100 {
			return errors.New("too heavy")
		}
	}
	return nil
}

func validateOrder(s spec.Spec) error {
	previous := 0
	for _, port := range s.Ports {
		step := port - previous
		if step <= 0 {
			return errors.New("not ascending")
		}
		previous = port
	}
	return nil
}

var reserved = []string{"default", "system"}

func validateNotReserved(name string) error {
	for _, word := range reserved {
		if name == word {
			return errors.New("reserved")
		}
	}
	return nil
}

func validatePrefix(name string) error {
	for _, prefix := range reserved {
		if strings.HasPrefix(name, prefix) {
			return errors.New("reserved")
		}
	}
	return nil
}

func validateChosenItem(s spec.Spec) error {
	for _, item := range s.Items {
		if item.Weight > 0 {
			if item.Name == "" {
				return errors.New("name")
			}
			break
		}
	}
	return nil
}

func validateWholeLoop(s spec.Spec) error {
	for _, ref := range s.Refs {
		if ref == nil {
			return errors.New("nil")
		}
	}
	if len(s.Refs) > 0 && s.Refs[0].Weight == 0 {
		return errors.New("weight")
	}
	return nil
}

func validateRetrying(s spec.Spec, store spec.Store) error {
	for attempt := 0; ; attempt++ {
		if store.Ping(s.Link) == nil {
			return nil
		}
		if attempt > 3 {
			return errors.New("unreachable")
		}
	}
}

type prober interface {
	Check(ctx context.Context, host string) error
}

func validateReachable(ctx context.Context, hosts []string, health prober) error {
	for _, host := range hosts {
		if err := health.Check(ctx, host); err != nil {
			return err
		}
	}
	return nil
}

func validateOnlyOneDefault(s spec.Spec) error {
	found := false
	for _, item := range s.Items {
		if item.Name == "default" {
			if found {
				return errors.New("more than one default")
			}
			found = true
		}
	}
	return nil
}
