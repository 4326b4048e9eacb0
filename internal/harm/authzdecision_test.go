package harm

import (
	"testing"

	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/apiserver/pkg/authorization/path"
)

func TestIgnoredDecisionLetsDenialPass(t *testing.T) {
	onlyHealth, err := path.NewAuthorizer([]string{"/healthz"})
	if err != nil {
		t.Fatal(err)
	}
	request := func(url string) authorizer.Attributes {
		return authorizer.AttributesRecord{User: &user.DefaultInfo{Name: user.Anonymous}, Verb: "get", Path: url}
	}
	byError := func(url string) bool {
		_, _, err := onlyHealth.Authorize(t.Context(), request(url))
		return err == nil
	}
	byDecision := func(url string) bool {
		decision, _, _ := onlyHealth.Authorize(t.Context(), request(url))
		return decision == authorizer.DecisionAllow
	}

	if !byError("/debug") {
		t.Error("going by the error refused /debug, want it to pass although nothing allowed it")
	}
	if byDecision("/debug") || !byDecision("/healthz") {
		t.Error("going by the decision should allow /healthz and nothing else")
	}
}
