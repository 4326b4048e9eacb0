package guards

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"example.com/earlyreturn/spec"
)

func validateThroughAlias(s spec.Spec) error {
	limits := s.Limits
	if limits == nil {
		return errors.New("limits")
	}
	if s.Owner == "" && s.Limits.CPU > 0 {
		return errors.New("owner")
	}
	return nil
}

func validateBeforeHelper(s *spec.Spec) error {
	if s.Limits == nil {
		return errors.New("limits")
	}
	return checkOwner(s)
}

func checkOwner(s *spec.Spec) error {
	if s.Owner == "" {
		return fmt.Errorf("no owner for %d bytes", s.Limits.Memory)
	}
	return nil
}

func validateBeforeUnseenCode(s *spec.Spec) error {
	if s.Limits == nil {
		return errors.New("limits")
	}
	if s.Owner == "" {
		return errors.New("owner")
	}
	return spec.Verify(s)
}

func validateIndex(s spec.Spec) error {
	parts := strings.Split(s.Link, "/")
	if len(parts) != 2 {
		return errors.New("link")
	}
	if s.Owner == "" {
		return errors.New(parts[1])
	}
	return nil
}

func validatePartsOfOneValue(s spec.Spec) error {
	u, err := url.Parse(s.Link)
	if err != nil {
		return err
	}
	if u.Scheme != "https" {
		return errors.New("scheme")
	}
	if u.Host == "" {
		return errors.New("host")
	}
	return nil
}

func validateRange(s spec.Spec) error {
	if s.Min < 0 {
		return errors.New("min")
	}
	if s.Max < s.Min {
		return errors.New("max")
	}
	return nil
}

func validateDivisor(s spec.Spec) error {
	if s.Replicas == 0 {
		return errors.New("replicas")
	}
	share := 100 / s.Replicas
	if s.Owner == "" {
		return fmt.Errorf("nobody owns %d", share)
	}
	return nil
}

func validateLookup(s spec.Spec, known map[string]int) error {
	limit, ok := known[s.Kind]
	if !ok {
		return errors.New("kind")
	}
	if s.Replicas > limit {
		return errors.New("replicas")
	}
	return nil
}

func validateChosenLimit(s spec.Spec) error {
	var limit int
	switch s.Kind {
	case "Job":
		limit = 1
	default:
		return errors.New("kind")
	}
	if s.Replicas > limit {
		return errors.New("replicas")
	}
	return nil
}

func validateExclusive(s spec.Spec) error {
	if s.Kind == "Job" && s.Owner == "" {
		return errors.New("owner")
	}
	if s.Kind == "Service" {
		if s.Link == "" {
			return errors.New("link")
		}
	}
	return nil
}

func validateEitherWay(s spec.Spec) error {
	if s.TLS {
		if s.Cert == "" {
			return errors.New("cert")
		}
		return nil
	}
	if s.Key != "" {
		return errors.New("key")
	}
	return nil
}

func validateOpposites(s spec.Spec) error {
	if len(s.Ports) > 0 && s.Cert == "" {
		return errors.New("cert")
	}
	if len(s.Ports) == 0 && s.Key != "" {
		return errors.New("key")
	}
	return nil
}

func validateGated(s spec.Spec, gate spec.FeatureGate, op spec.Operation) error {
	if op != "CREATE" {
		return errors.New("only on create")
	}
	if s.TLS && !gate.Enabled("TLS") {
		return errors.New("disabled")
	}
	if s.Owner == "" {
		return errors.New("owner")
	}
	return nil
}

var ErrNoKind = errors.New("no kind")

func validateSentinel(s spec.Spec) error {
	if s.Kind == "" {
		return ErrNoKind
	}
	if s.Link == "" {
		return fmt.Errorf("%w: no link", ErrNoKind)
	}
	if s.Owner == "" {
		return errors.New("owner")
	}
	return nil
}

func validateWithIO(ctx context.Context, s spec.Spec, store spec.Store) error {
	if _, err := os.Stat(s.Cert); err != nil {
		return fmt.Errorf("cert: %w", err)
	}
	if err := store.Ping(s.Link); err != nil {
		return err
	}
	for _, item := range s.Items {
		if err := ctx.Err(); err != nil {
			return err
		}
		if _, err := store.Get(ctx, item.Name); apierrors.IsNotFound(err) {
			return errors.New("dangling")
		}
	}
	if s.Owner == "" {
		return errors.New("owner")
	}
	return nil
}

func validateInternal(s spec.Spec, at *field.Path) field.ErrorList {
	if s.Kind == "" {
		return field.ErrorList{field.InternalError(at, errors.New("not defaulted"))}
	}
	if s.Owner == "" {
		return field.ErrorList{field.Required(at, "")}
	}
	return nil
}

type plugin struct {
	store spec.Store
	gate  spec.FeatureGate
}

func (p *plugin) validateWiring() error {
	if p.store == nil {
		return errors.New("store")
	}
	if p.gate == nil {
		return errors.New("gate")
	}
	return nil
}

func validateAfterDefaults(s *spec.Spec) error {
	if err := complete(s); err != nil {
		return err
	}
	if s.Owner == "" {
		return errors.New("owner")
	}
	return nil
}

func complete(s *spec.Spec) error {
	if s.Kind == "" {
		return errors.New("kind")
	}
	s.Owner = s.Kind
	return nil
}

func validateStages(s spec.Spec) error {
	var missing []string
	if s.Kind == "" {
		missing = append(missing, "kind")
	}
	if len(missing) > 0 {
		return fmt.Errorf("missing %v", missing)
	}
	var all field.ErrorList
	if s.Link == "" {
		all = append(all, field.Required(nil, ""))
	}
	if err := all.ToAggregate(); err != nil {
		return err
	}
	if s.Owner == "" {
		return errors.New("owner")
	}
	return nil
}

func Validated(s spec.Spec) error {
	for _, port := range s.Ports {
		if port < 0 {
			return errors.New("port")
		}
	}
	return nil
}

type document struct {
	Raw    []byte
	Link   string
	Limits spec.Limits
	URL    *url.URL
}

func validateAfterFillingFields(d *document) (err error) {
	if err := json.Unmarshal(d.Raw, &d.Limits); err != nil {
		return err
	}
	if d.URL, err = url.Parse(d.Link); err != nil {
		return err
	}
	if d.URL.Host == "" && d.Limits.CPU > 0 {
		return errors.New("host")
	}
	return nil
}
