// Package logging is a project's own logger.
package logging

type Logger interface {
	Problem(args ...any)
	Warnf(format string, args ...any)
	Debugf(format string, args ...any)
}
