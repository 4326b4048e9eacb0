package v1

import "errors"

type Order struct {
	Items  int      `json:"items"`
	Boxes  int16    `json:"boxes"`
	Grams  uint32   `json:"grams"`
	Cents  int64    `json:"cents"`
	Owner  string   `json:"owner"`
	Labels []string `json:"labels"`
}

func combine(errs ...error) error { return errors.Join(errs...) }

func (o Order) Check() error {
	if o.Owner == "" {
		return errors.New("no owner")
	}
	var errs []error
	if o.Items < 0 {
		errs = append(errs, errors.New("negative items"))
	}
	for _, label := range o.Labels {
		if label == "" {
			return errors.New("empty label")
		}
	}
	return combine(errs...)
}
