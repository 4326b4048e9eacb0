// +groupName=encoding.example.com
package v1

import (
	"encoding/json"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

type Widths struct {
	Fine    int32   `json:"fine"`
	Large   *int64  `json:"large"`
	Letter  rune    `json:"letter"`
	Plain   int     `json:"plain"`   // want `^Widths.Plain is int, whose size depends on the platform; use int32, or int64 if values need it$`
	Small   *int16  `json:"small"`   // want `^Widths.Small is int16, a width that API schemas do not have; use int32$`
	Port    uint16  `json:"port"`    // want `is uint16, .*; use int32 with a minimum of 0$`
	Flags   uint32  `json:"flags"`   // want `is uint32, .*; use int64 with a minimum of 0$`
	Address uintptr `json:"address"` // want `is uintptr`

	Low, High int // want `Widths.Low is int` `Widths.High is int`

	Month  time.Month        `json:"month"`  // want `is time.Month \(int\)`
	Counts map[string][]*int `json:"counts"` // want `Widths.Counts holds int`
	ByCode map[uint]string   `json:"byCode"`
	Hook   func(int)         `json:"-"`
	Any    any               `json:"any"`

	Nested []struct {
		Depth int `json:"depth"` // want `^Widths.Nested.Depth is int`
	} `json:"nested"`
}

type octet uint8

type blob []byte

type number = int

type Tags struct {
	Skipped int `json:"-"`
	Dash    int `json:"-,"` // want `Tags.Dash`
	hidden  int

	Quoted        int     `json:"quoted,omitempty,string"`
	QuotedPointer *number `json:",string"`
	QuotedTwice   **int   `json:"twice,string"` // want `Tags.QuotedTwice`
	QuotedList    []int   `json:"list,string"`  // want `Tags.QuotedList`
	CalledString  int     `json:"string"`       // want `Tags.CalledString`

	Bytes    []byte   `json:"bytes"`
	Blob     blob     `json:"blob"`
	Octets   []octet  `json:"octets"`
	Rows     [][]byte `json:"rows"`
	Digest   [4]byte  `json:"digest"`   // want `holds byte, .*use \[\]byte`
	Pointers []*byte  `json:"pointers"` // want `Tags.Pointers`
}

type level int

func (*level) MarshalText() ([]byte, error) { return nil, nil }

type ratio struct{ Top int }

func (ratio) MarshalJSON() ([]byte, error) { return nil, nil }

type other struct{ Bottom int } // want `other.Bottom`

func (other) MarshalJSON() ([]byte, error) { return nil, nil }

type lookalike int

func (lookalike) MarshalJSON() string { return "" }

// A defined type has none of the methods of the type that it is made from.
type bare level

// Only a test file gives it a marshaler.
type tested int

type Promoted struct {
	ratio
	Lost int `json:"lost"`
}

// Two promoted marshalers cancel out.
type Ambiguous struct {
	other `json:",inline"`
	clock
}

type clock struct{}

func (clock) MarshalJSON() ([]byte, error) { return nil, nil }

type Marshalers struct {
	Level     level              `json:"level"`
	Ratios    map[string]*ratio  `json:"ratios"`
	Lookalike lookalike          `json:"lookalike"` // want `Marshalers.Lookalike`
	Bare      bare               `json:"bare"`      // want `Marshalers.Bare`
	Tested    tested             `json:"tested"`    // want `Marshalers.Tested`
	Raw       json.RawMessage    `json:"raw"`
	Quantity  resource.Quantity  `json:"quantity"`
	Either    intstr.IntOrString `json:"either"`
	Meta      metav1.ObjectMeta  `json:"metadata"`
}

type Rank int

type Shadows struct {
	Size string `json:"size"`
	deep
	*left
	right
	number
	Rank // want `Shadows.Rank is Rank \(int\)`
}

type deep struct {
	Size    int `json:"size"`
	Visible int // want `deep.Visible`
}

type left struct {
	Both   int
	Winner int `json:"Name"` // want `left.Winner`
}

type right struct {
	Both int
	Name int
}

type Box[T any] struct {
	Value T   `json:"value"`
	Count int `json:"count"` // want `Box.Count`
}

type List[T any] struct {
	Items []T `json:"items"`
}

type Unused[T any] struct {
	Value T `json:"-"`
}

type Wrapper[T any] struct {
	List[T]   `json:",inline"`
	Box[uint] `json:",inline"` // want `Wrapper.Box reaches Box.Value, which is uint`
}

type argument struct{ Weight int } // want `argument.Weight`

type Generics struct {
	Boxed   Box[int]         `json:"boxed"` // want `Generics.Boxed reaches Box.Value, which is int,`
	Fine    Box[int32]       `json:"fine"`
	Bytes   List[byte]       `json:"bytes"`
	Unused  Unused[int]      `json:"unused"`
	Reached List[argument]   `json:"reached"`
	Twice   List[List[int8]] `json:"twice"` // want `reaches List.Items.Items, which holds int8`
	Wrapped Wrapper[string]  `json:"wrapped"`
	Passed  Wrapper[int]     `json:"passed"` // want `reaches Wrapper.Items, which holds int,`
}

type tree map[string]tree

type Schema struct {
	Not   *Schema `json:"not"`
	Tree  tree    `json:"tree"`
	Depth int     `json:"depth"` // want `Schema.Depth`
}

type Helper struct{ Position int }

type unreached struct {
	Position int `json:"position"`
}

func local() {
	type Reply struct {
		Total int `json:"total"`
	}
}
