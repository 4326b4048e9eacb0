package ignored

import (
	"context"
	"errors"
	"fmt"
	"log"

	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	authz "k8s.io/apiserver/pkg/authorization/authorizer"
)

type server struct {
	authz.Authorizer
	last authz.Decision
}

func (s *server) blank(ctx context.Context, a authz.Attributes) error {
	if _, _, err := s.Authorize(ctx, a); err != nil { // want `server.blank discards the decision of Authorize and goes by the error alone, so a denial passes; go on only if it is authorizer.DecisionAllow`
		return err
	}
	return nil
}

func onlyLogged(ctx context.Context, check authz.AuthorizerFunc, a authz.Attributes) bool {
	decision, reason, err := check(ctx, a) // want `discards the decision of check`
	log.Print(decision.String(), reason)
	_ = decision
	return err == nil
}

func (s *server) overwritten(ctx context.Context, read, write authz.Attributes) (bool, error) {
	decision, _, err := s.Authorize(ctx, read) // want `discards the decision`
	if err != nil {
		return false, err
	}
	decision, _, err = s.Authorize(ctx, write)
	return decision == authz.DecisionAllow, err
}

type reviews interface {
	Create(context.Context, *authorizationv1.SubjectAccessReview, metav1.CreateOptions) (*authorizationv1.SubjectAccessReview, error)
}

func review(ctx context.Context, client reviews, r *authorizationv1.SubjectAccessReview) (bool, error) {
	_, err := client.Create(ctx, r, metav1.CreateOptions{}) // want `go on only if the returned review has Status.Allowed`
	if err != nil {
		return false, err
	}
	r, err = client.Create(ctx, r, metav1.CreateOptions{})
	return err == nil && r.Status.Allowed, err
}

func (s *server) tested(ctx context.Context, a authz.Attributes) error {
	decision, _, err := s.Authorize(ctx, a)
	if decision == authz.DecisionAllow {
		return nil
	}
	return errors.Join(err, errors.ErrUnsupported)
}

func (s *server) named(ctx context.Context, a authz.Attributes) (decision authz.Decision, err error) {
	decision, _, err = s.Authorize(ctx, a)
	return
}

func (s *server) stored(ctx context.Context, a authz.Attributes) (err error) {
	s.last, _, err = s.Authorize(ctx, a)
	return err
}

func (s *server) trial(ctx context.Context, a authz.Attributes) {
	_, _, _ = s.Authorize(ctx, a)
	decision, _, err := s.Authorize(ctx, a)
	if err != nil {
		log.Print(err)
	}
	log.Print(decision)
}

func parse(string) (authz.Decision, error) { return authz.DecisionDeny, nil }

type door struct{}

func (door) Authorize(context.Context) (int, string, error) { return 0, "", nil }

func unrelated(ctx context.Context) error {
	if _, err := parse("allow"); err != nil {
		return err
	}
	_, _, err := door{}.Authorize(ctx)
	return err
}

// Authorize is conflated, a kind that is off by default.
func Authorize(user string) error {
	if _, err := parse(user); err != nil {
		return err
	}
	return errors.New("denied")
}

func (s *server) onlyInFailure(ctx context.Context, a authz.Attributes) error {
	decision, _, err := s.Authorize(ctx, a) // want `discards the decision`
	if err != nil {
		return fmt.Errorf("got %v: %w", decision, err)
	}
	return nil
}
