package doccomment

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/apilint/apilint/internal/rule"
)

// scopes finds what else a word names. Its indexes are built on first use,
// which for most packages is never.
type scopes struct {
	files   []*rule.File
	indexes map[view]map[member]*declaration
}

// A view is the files that one file can see. Code does not see tests, since
// only some hosts show them.
type view struct {
	packageName string
	tests       bool
}

type member struct{ owner, name string }

// anyOwner finds a method of whichever type.
const anyOwner = "*"

func newScopes(files []*rule.File) *scopes {
	return &scopes{files: files, indexes: map[view]map[member]*declaration{}}
}

// sibling returns the declaration that word names among those that share d's
// struct, interface, receiver or package, and the style in which it does.
func (s *scopes) sibling(d *declaration, word string) (*declaration, style) {
	if d.block.inner || d.role == roleConst || d.block.function != nil {
		if found, ok := d.block.summarize().spelt[word]; ok && found.declaration != d {
			return found.declaration, found.style
		}
	}
	if d.block.inner {
		return nil, styleGo
	}
	if found := s.lookup(d.block.file, member{d.owner, word}); found != nil && !found.block.inner {
		return found, styleGo
	}
	return nil, styleGo
}

// further returns what word names beyond d's siblings: a field of a method's
// receiver, a top-level declaration, or a method that might use a value.
func (s *scopes) further(d *declaration, word string) *declaration {
	owners := []string{d.owner, ""}
	if d.isValue() {
		owners = append(owners, anyOwner)
	}
	for _, owner := range owners {
		if found := s.lookup(d.block.file, member{owner, word}); found != nil {
			return found
		}
	}
	return nil
}

// lookup returns a top-level declaration, a method or a field, as seen from a file.
func (s *scopes) lookup(from *rule.File, m member) *declaration {
	v := view{from.Name.Name, from.Test}
	if s.indexes[v] == nil {
		s.indexes[v] = s.index(v)
	}
	return s.indexes[v][m]
}

func (s *scopes) index(v view) map[member]*declaration {
	index := map[member]*declaration{}
	// Of two with one name the last wins, and hosts order files differently.
	byPath := func(a, b *rule.File) int { return strings.Compare(a.Path, b.Path) }
	for _, file := range slices.SortedFunc(slices.Values(s.files), byPath) {
		if file.Name.Name != v.packageName || file.Test && !v.tests {
			continue
		}
		for _, b := range topLevelBlocks(file) {
			for i := range b.members {
				addToIndex(index, &b.members[i])
			}
		}
	}
	return index
}

func addToIndex(index map[member]*declaration, d *declaration) {
	for _, name := range d.names {
		index[member{d.owner, name.Name}] = d
	}
	if d.owner != "" {
		index[member{anyOwner, d.name()}] = d
	}
	if structure, ok := d.typ.(*ast.StructType); ok && d.role == roleType {
		fields := &block{file: d.block.file, inner: true}
		fields.addFields(structure.Fields, roleField, d.name())
		for i := range fields.members {
			index[member{d.name(), fields.members[i].name()}] = &fields.members[i]
		}
	}
}

// A summary is what a block's members are called.
type summary struct {
	spelt map[string]spelt
	// documented members have a comment, and those of named ones open with a name and a verb.
	documented, named int
}

type spelt struct {
	declaration *declaration
	style       style
}

func (b *block) summarize() *summary {
	if b.summary != nil {
		return b.summary
	}
	b.summary = &summary{spelt: map[string]spelt{}}
	for i := range b.members {
		d := &b.members[i]
		for s, spelling := range d.spellings() {
			if first, taken := b.summary.spelt[spelling]; !taken || style(s) < first.style {
				b.summary.spelt[spelling] = spelt{d, style(s)}
			}
		}
	}
	for i := range b.members {
		if d := &b.members[i]; d.doc != nil {
			b.summary.documented++
			if b.summary.opensWithAName(d) {
				b.summary.named++
			}
		}
	}
	return b.summary
}

// opensWithAName does not ask whether the name is right. If it did, fixing one
// comment could bring a finding on the next.
func (s *summary) opensWithAName(d *declaration) bool {
	o, ok := parseOpener(d.doc)
	if !ok || parsePredicate(o).classify("") < state {
		return false
	}
	_, declared := s.spelt[o.word]
	return declared || !isFunctionWord(o.word) && !isOrdinary(o.word) || compare(o.word, d.name()) >= partial
}

// uses reports whether the function spells an identifier anywhere.
func (f *function) uses(name string) bool {
	if f.identifiers == nil {
		f.identifiers = map[string]bool{}
		for node := range ast.Preorder(f.decl) {
			if ident, ok := node.(*ast.Ident); ok {
				f.identifiers[ident.Name] = true
			}
		}
	}
	return f.identifiers[name]
}
