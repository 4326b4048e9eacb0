package aggregate

import "errors"

func validatePorts(ports []int) error {
	for _, port := range ports {
		if port < 0 {
			return errors.New("port") // want `utilerrors.NewAggregate`
		}
	}
	return nil
}
