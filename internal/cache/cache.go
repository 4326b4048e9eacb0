// Package cache keeps results on disk between runs.
//
// A cache can only cost time: whatever goes wrong with it is a miss. The store
// is the go command's design, which checks each entry against its hash, takes
// no locks, and drops entries unused for five days.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"os"
	"path/filepath"
	"sync"

	store "honnef.co/go/tools/lintcmd/cache"
)

// A Key identifies an entry by everything that went into it.
type Key [sha256.Size]byte

// A Cache is a folder of entries. A nil Cache holds nothing.
type Cache struct {
	disk       *store.DiskCache
	executable Key
}

// Open opens the cache that APILINT_CACHE names. It returns nil if that is
// "off" or cannot be used.
func Open() *Cache {
	dir := os.Getenv("APILINT_CACHE")
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(base, "apilint")
	}
	if dir == "off" || os.MkdirAll(dir, 0o777) != nil {
		return nil
	}
	disk, diskErr := store.Open(dir)
	executable, executableErr := Executable()
	if diskErr != nil || executableErr != nil {
		return nil
	}
	return &Cache{disk, executable}
}

// Executable returns the hash of the running program.
var Executable = sync.OnceValues(func() (Key, error) {
	path, err := os.Executable()
	if err != nil {
		return Key{}, err
	}
	return store.FileHash(path)
})

// Get decodes the entry for key into value, and reports whether there was one.
func Get[T any](c *Cache, key Key, value *T) bool {
	if c == nil {
		return false
	}
	data, _, err := store.GetBytes(c.disk, c.id(key))
	return err == nil && gob.NewDecoder(bytes.NewReader(data)).Decode(value) == nil
}

// Put stores value under key.
func Put[T any](c *Cache, key Key, value T) {
	var data bytes.Buffer
	if c != nil && gob.NewEncoder(&data).Encode(value) == nil {
		_ = store.PutBytes(c.disk, c.id(key), data.Bytes())
	}
}

// id keeps the entries of different builds of apilint apart.
func (c *Cache) id(key Key) store.ActionID {
	return sha256.Sum256(append(key[:], c.executable[:]...))
}

// Trim removes old entries, at most once a day.
func (c *Cache) Trim() {
	if c != nil {
		c.disk.Trim()
	}
}
