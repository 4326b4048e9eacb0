// +groupName=shop.example.com
package v1

import (
	"example.com/intwidth/v2/across/crd"
	storev1 "example.com/intwidth/v2/across/store/v1"
	"example.com/intwidth/v2/across/units"
	weatherv3 "example.com/intwidth/v2/across/weather/v3"
	vendorv1 "example.com/vendorapi/crd/v1"
	sdkv1 "example.com/vendorapi/sdk/v1"
)

type Shop struct {
	// Their own packages report these.
	Pantry storev1.Pantry     `json:"pantry"`
	Shelf  storev1.Shelf      `json:"shelf"`
	Timer  crd.Timer          `json:"timer"`
	Quota  vendorv1.Quota     `json:"quota"`
	Depot  units.Depot        `json:"depot"`
	Fine   storev1.Bin[int32] `json:"fine"`

	// Nobody else would.
	Cursor  storev1.Cursor   `json:"cursor"`  // want `Shop.Cursor reaches v1.Cursor.Position, which is int,`
	Count   storev1.Count    `json:"count"`   // want `Shop.Count is v1.Count \(int\)`
	Bin     storev1.Bin[int] `json:"bin"`     // want `Shop.Bin reaches v1.Bin.Content`
	Weather weatherv3.Reply  `json:"weather"` // want `Shop.Weather reaches v3.Reply.Humidity`
	Disk    sdkv1.Disk       `json:"disk"`    // want `Shop.Disk reaches v1.Disk.Size`
	Windows []units.Window   `json:"windows"` // want `Shop.Windows reaches units.Window.Edge.Offset, which is int,`
	Defined defined          `json:"defined"` // want `Shop.Defined reaches defined.Offset`

	// The second is first met while the first is still being searched.
	Ping units.Ping `json:"ping"` // want `reaches units.Ping.Count`
	Pong units.Pong `json:"pong"` // want `reaches units.Pong.Ping.Count`

	Pair units.Pair[int8, item] `json:"pair"` // want `reaches units.Pair.First`
}

type defined units.Edge

type item struct{ Grams int } // want `item.Grams`

type Embeds struct {
	units.Window   `json:",inline"` // want `Embeds.Window reaches units.Window.Edge.Offset`
	storev1.Pantry `json:",inline"`
}

type Hides struct {
	units.Edge `json:",inline"`
	Offset     int32 `json:"offset"`
}
