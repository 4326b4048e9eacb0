package guards

import (
	"errors"
	"reflect"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/version"

	"example.com/earlyreturn/spec"
)

func validateIfSupported(s spec.Spec, server *version.Version) error {
	if server.LessThan(version.MajorMinor(1, 30)) {
		return errors.New("unsupported")
	}
	if s.Owner == "" {
		return errors.New("owner")
	}
	return nil
}

func validateFrozen(s, old *spec.Spec) error {
	if old.TLS {
		if s.Cert == old.Cert {
			return nil
		}
		return errors.New("frozen")
	}
	if s.Owner == "" {
		return errors.New("owner")
	}
	return nil
}

func validateThroughFlag(s spec.Spec, kinds []string) error {
	known := false
	for _, kind := range kinds {
		if s.Kind == kind {
			known = true
		}
	}
	if !known {
		return errors.New("kind")
	}
	if s.Limits != nil && s.Link != s.Kind {
		return errors.New("link")
	}
	return nil
}

func validateOneSource(s spec.Spec) error {
	if s.Limits != nil && s.Labels != nil {
		return errors.New("set only one")
	}
	if s.Limits != nil && s.Limits.CPU < 0 {
		return errors.New("cpu")
	}
	if s.Labels != nil && s.Labels["app"] == "" {
		return errors.New("app")
	}
	return nil
}

func validateNoLegacy(flags []string) error {
	for _, flag := range flags {
		if flag == "legacy" {
			return errors.New("legacy is gone")
		}
	}
	return nil
}

func validateUnchanged(s, old *spec.Spec) (all field.ErrorList) {
	if s.Kind != old.Kind {
		all = append(all, field.Forbidden(nil, "immutable"))
	}
	if reflect.DeepEqual(s, old) {
		return nil
	}
	return all
}

func validateCountedSources(s spec.Spec) error {
	sources := 0
	if s.Limits != nil {
		sources++
	}
	if s.Labels != nil {
		sources++
	}
	if sources != 1 {
		return errors.New("set exactly one")
	}
	if s.Limits != nil && s.Limits.CPU < 0 {
		return errors.New("cpu")
	}
	if s.Labels != nil && s.Labels["app"] == "" {
		return errors.New("app")
	}
	return nil
}

func validateUnion(s spec.Spec) error {
	if s.Kind != "link" {
		return errors.New("only links are supported")
	}
	if s.Link == "" {
		return errors.New("link")
	}
	return nil
}

func validateByKind(s spec.Spec) error {
	if s.Kind == "job" && s.Replicas < 1 {
		return errors.New("replicas")
	}
	if (s.Kind == "service" || s.Kind == "ingress") && s.Hosts == "" {
		return errors.New("hosts")
	}
	return nil
}
