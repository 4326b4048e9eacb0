// Package debug serves the operator's inventory to those who may see it.
package debug

import (
	"fmt"
	"net/http"
	"strings"

	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizer"
)

// Handler lists names, behind a proxy that has authenticated the caller.
func Handler(authz authorizer.Authorizer, names func() []string) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		caller := &user.DefaultInfo{Name: req.Header.Get("X-Remote-User")}
		_, _, err := authz.Authorize(req.Context(), authorizer.AttributesRecord{User: caller, Verb: "get", Path: req.URL.Path})
		if err != nil {
			http.Error(w, "forbidden", http.StatusForbidden)
			return
		}
		_, _ = fmt.Fprintln(w, strings.Join(names(), "\n"))
	}
}
