// Package storage converts errors. // want `the comment on package renamed calls it storage; write renamed`
package renamed
