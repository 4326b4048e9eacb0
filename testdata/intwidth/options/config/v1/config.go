// +groupName=config.example.com
package v1

type Config struct {
	Level   int8 `json:"level"`
	Workers int  `json:"workers"`
}
