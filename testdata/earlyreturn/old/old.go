package old

import "errors"

func validatePorts(ports []int) error {
	for _, port := range ports {
		if port < 0 {
			return errors.New("port") // want `; collect the failures and return one error that lists them all`
		}
	}
	return nil
}
