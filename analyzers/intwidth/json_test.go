package intwidth

import (
	"encoding/json"
	"fmt"
	"go/types"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// TestMembersMatchEncodingJSON builds random structs whose keys collide, and
// compares the fields that the rule expects with those that are really written.
func TestMembersMatchEncodingJSON(t *testing.T) {
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		var built []twin
		for range 6 {
			built = append(built, randomStruct(random, built))
		}
		outer := built[len(built)-1]

		value := reflect.New(outer.dynamic).Elem()
		number(value, new(int))
		written, err := json.Marshal(value.Interface())
		if err != nil {
			t.Fatal(err)
		}
		if expected := marshal(newEncoding(nil), outer.static, value); expected != string(written) {
			t.Fatalf("seed %d: %s\nexpected %s\nwritten  %s", seed, outer.static, expected, written)
		}
	}
}

// A twin is one type as go/types and as reflect know it.
type twin struct {
	static  types.Type
	dynamic reflect.Type
}

func randomStruct(random *rand.Rand, embeddable []twin) twin {
	choices := []string{"", "", "", ",inline", "A", "B", "-", "-,", ",string", "C,string", "bad'key"}
	var (
		vars   []*types.Var
		tags   []string
		fields []reflect.StructField
	)
	for _, i := range random.Perm(5)[:1+random.IntN(4)] {
		name, tag := string(rune('A'+i)), fmt.Sprintf("json:%q", choices[random.IntN(len(choices))])
		typ, embedded := twin{types.Typ[types.Int], reflect.TypeFor[int]()}, len(embeddable) > 0 && random.IntN(2) == 0
		if embedded {
			typ = embeddable[random.IntN(len(embeddable))]
		}
		vars, tags = append(vars, types.NewField(0, nil, name, typ.static, embedded)), append(tags, tag)
		fields = append(fields, reflect.StructField{Name: name, Type: typ.dynamic, Tag: reflect.StructTag(tag), Anonymous: embedded})
	}
	// reflect makes one type of equal literals, so go/types must see one too.
	dynamic := reflect.StructOf(fields)
	if i := slices.IndexFunc(embeddable, func(t twin) bool { return t.dynamic == dynamic }); i >= 0 {
		return embeddable[i]
	}
	return twin{types.NewStruct(vars, tags), dynamic}
}

// number gives every integer in a value a number of its own.
func number(value reflect.Value, last *int) {
	if value.Kind() == reflect.Int {
		*last++
		value.SetInt(int64(*last))
		return
	}
	for i := range value.NumField() {
		number(value.Field(i), last)
	}
}

func marshal(e *encoding, t types.Type, value reflect.Value) string {
	s, ok := t.(*types.Struct)
	if !ok {
		return fmt.Sprint(value.Int())
	}
	var pairs []string
	for _, m := range e.membersOf(s) {
		var index []int
		for link := m; link != nil; link = link.parent {
			index = slices.Insert(index, 0, link.index)
		}
		text := marshal(e, m.field.Type(), value.FieldByIndex(index))
		if m.isQuoted(m.field.Type()) {
			text = `"` + text + `"`
		}
		pairs = append(pairs, fmt.Sprintf("%q:%s", m.key, text))
	}
	return "{" + strings.Join(pairs, ",") + "}"
}
