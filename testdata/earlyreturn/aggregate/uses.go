package aggregate

import kerrors "k8s.io/apimachinery/pkg/util/errors"

func combine(all []error) error { return kerrors.NewAggregate(all) }
