package rest

import configv1 "example.com/intwidth/v2/options/config/v1"

type Reply struct {
	Total  int             `json:"total"`  // want `Reply.Total is int, whose size depends on the platform; use int32$`
	Offset int64           `json:"offset"` // want `Reply.Offset is int64, but this project's APIs keep to 32 bits; use int32$`
	Flags  uint32          `json:"flags"`  // want `use int32 with a minimum of 0, if every value fits$`
	Small  int8            `json:"small"`
	Config configv1.Config `json:"config"` // want `Reply.Config reaches v1.Config.Workers`
}
