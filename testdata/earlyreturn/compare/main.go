// Compare runs validators before and after their fixes, and fails unless the
// same inputs fail, the original errors come first, nothing new panics and the
// input ends up the same.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"reflect"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	after "example.com/earlyreturn/compare/after"
	before "example.com/earlyreturn/compare/before"
	"example.com/earlyreturn/spec"
)

const inputs = 300

func main() {
	runs, longer := 0, 0
	for i := range before.All {
		for seed := range uint64(inputs) {
			given, copied := input(seed), input(seed)
			want, panicked := run(before.All[i], given)
			if panicked {
				continue
			}
			got, panicked := run(after.All[i], copied)
			if panicked || (len(got) == 0) != (len(want) == 0) || len(got) < len(want) || !slices.Equal(got[:len(want)], want) || !reflect.DeepEqual(given, copied) {
				log.Fatalf("validate%d(%+v) gave %q, and now gives %q (panic: %t)", i, input(seed), want, got, panicked)
			}
			runs++
			if len(got) > len(want) {
				longer++
			}
		}
	}
	fmt.Printf("%d runs, %d with more errors than before\n", runs, longer)
	if longer == 0 {
		log.Fatal("no fix made a difference")
	}
}

func run(check func(*spec.Spec) any, s *spec.Spec) (found []string, panicked bool) {
	defer func() { panicked = recover() != nil }()
	return flatten(check(s)), false
}

func flatten(result any) (found []string) {
	switch result := result.(type) {
	case *apierrors.StatusError:
		found = append(found, string(result.ErrStatus.Reason))
		for _, cause := range result.ErrStatus.Details.Causes {
			found = append(found, cause.Field)
		}
	case interface{ Unwrap() []error }:
		return flatten(result.Unwrap())
	case []error:
		for _, err := range result {
			found = append(found, flatten(err)...)
		}
	case field.ErrorList:
		for _, err := range result {
			found = append(found, err.Field)
		}
	case error:
		found = append(found, result.Error())
	}
	return found
}

func input(seed uint64) *spec.Spec {
	if seed == 0 {
		return nil
	}
	random := rand.New(rand.NewPCG(seed, 0))
	text := func() string { return []string{"", "a", "a/b", "1"}[random.IntN(4)] }
	number := func() int { return random.IntN(4) - 1 }
	s := &spec.Spec{
		Meta: spec.Meta{Name: text()}, Owner: text(), Kind: text(), Link: text(), Hosts: text(), Cert: text(), Key: text(),
		Replicas: number(), Min: number(), Max: number(), TLS: number() == 0,
		Labels: map[string]string{text(): text()}, Backup: spec.Limits{CPU: number(), Memory: number()},
	}
	if number() > 0 {
		s.Limits = &spec.Limits{CPU: number(), Memory: number()}
	}
	for range random.IntN(4) {
		s.Ports = append(s.Ports, number())
		s.Items = append(s.Items, spec.Item{Name: text(), Weight: number()})
		s.Refs = append(s.Refs, []*spec.Item{nil, {Name: text(), Weight: number()}, {Weight: -1}}[random.IntN(3)])
	}
	return s
}
