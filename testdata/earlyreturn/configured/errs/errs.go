// Package errs is a project's own way to combine errors.
package errs

type List struct{ all []error }

func (l *List) Error() string { return l.all[0].Error() }

// Combine returns a nil pointer for no errors, which is not a nil error.
func Combine(all ...error) *List {
	if len(all) == 0 {
		return nil
	}
	return &List{all}
}

func Note(err error, reason string) error { return err }
