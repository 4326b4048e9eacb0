package cache

import (
	"crypto/sha256"
	"encoding/binary"
)

// A Hash gathers the inputs of a key. Its zero value is ready for use.
type Hash struct{ inputs []byte }

// Add adds strings, in such a way that no two lists of them look alike.
func (h *Hash) Add(parts ...string) {
	h.inputs = binary.AppendUvarint(h.inputs, uint64(len(parts)))
	for _, part := range parts {
		h.inputs = append(binary.AppendUvarint(h.inputs, uint64(len(part))), part...)
	}
}

// AddKey adds another key.
func (h *Hash) AddKey(key Key) { h.inputs = append(h.inputs, key[:]...) }

// Key returns the key of all that was added.
func (h *Hash) Key() Key { return sha256.Sum256(h.inputs) }
