package doccomment

import (
	"go/ast"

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
	return s.lookup(d.block.file, member{d.owner, word}), styleGo
}

// lookup returns a top-level declaration or a method, as seen from a file.
func (s *scopes) lookup(from *rule.File, m member) *declaration {
	v := view{from.Name.Name, from.Test}
	if s.indexes[v] == nil {
		s.indexes[v] = s.index(v)
	}
	return s.indexes[v][m]
}

func (s *scopes) index(v view) map[member]*declaration {
	index := map[member]*declaration{}
	for _, file := range s.files {
		if file.Name.Name != v.packageName || file.Test && !v.tests {
			continue
		}
		for _, b := range topLevelBlocks(file) {
			for i := range b.members {
				for _, name := range b.members[i].names {
					index[member{b.members[i].owner, name.Name}] = &b.members[i]
				}
			}
		}
	}
	return index
}

// A summary is what a block's members are called.
type summary struct {
	spelt map[string]spelt
	// conventional is set when most of the comments open with the right name,
	// so that a first word is likely to be meant as one.
	conventional bool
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
	documented, named := 0, 0
	for i := range b.members {
		d := &b.members[i]
		for s, spelling := range d.spellings() {
			if first, taken := b.summary.spelt[spelling]; !taken || style(s) < first.style {
				b.summary.spelt[spelling] = spelt{d, style(s)}
			}
		}
		if d.doc != nil {
			documented++
			if o, ok := parseOpener(d.doc); ok && d.answersTo(o.word) {
				named++
			}
		}
	}
	// The comment in question is one of those that do not.
	b.summary.conventional = named > 0 && 2*named >= documented-1
	return b.summary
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
