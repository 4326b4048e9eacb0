// Package harm shows, with the real Kubernetes libraries, that what statuserr,
// deleteresult and authzdecision report does the damage that their help
// describes, and that the advised form does not.
//
// There is one test for each kind that is on by default. If one fails after an
// upgrade, the library has changed and the rule or its help must follow.
//
// It is a module of its own so that apilint depends on nothing from k8s.io.
package harm
