// Package parallel spreads independent work over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map calls f on every item, one per core at a time, and returns the results
// in the items' order.
func Map[T, R any](items []T, f func(T) R) []R { return MapN(runtime.GOMAXPROCS(0), items, f) }

// MapN is [Map] with up to n calls at a time, for work that often waits.
func MapN[T, R any](n int, items []T, f func(T) R) []R {
	results := make([]R, len(items))
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
			results[i] = f(items[i])
		}
	}
	// A fixed set of workers keeps its stacks, which parsing makes deep.
	var workers sync.WaitGroup
	for range min(n, len(items)) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	return results
}
