// Package silent has comments that do not open with the name, and are right.
package silent

import (
	"math"
	"sync"
)

// Returns errors in order.
func Problems() {}

// Removes directives from the text.
func removeDirectives() {}

// Health checks the probes must pass.
var healthChecks []string

// Register metrics for the server.
func register() {}

// Only applies on Linux.
func Tune() {}

// recursively merges the maps.
func overlay() {}

// PostgreSQL returns the rows in any order.
func Sorted() {}

// gRPC limits the size of a message.
const chunkSize = 1

// Caller holds the lock.
func Evict() {}

// Allow writes to the lease.
func Permit() {}

// Files must be closed by the caller.
func OpenFiles() {}

// ResponseWriter is not safe for concurrent use.
var guard sync.Mutex

// ServeMux requires a pattern.
func Route() {}

// SO_REUSEADDR is the option that permits it.
const reuse = 2

// Loaders are used to read files.
type Loader interface{}

// The RoundTripper is the one to use.
var transport int

// RetryPolicy options for the client.
type Settings struct {
	// Workers is the number of goroutines.
	Workers int

	// Zero means no limit.
	Burst int

	// Default is the host's name.
	Identity string

	// Delay is the first pause.
	Delay int

	// Delay is multiplied by this after each try.
	Factor int

	// MaxDelay is the longest pause.
	MaxDelay int

	// MaxDelay must be greater than this.
	MinDelay int

	// ResourceVersion of the last list.
	resourceVersion string

	// WaitGroup tracks the workers.
	wg sync.WaitGroup

	// Volume is being resized.
	volumeResizing bool

	// RWMutex guards the above.
	sync.RWMutex
}

// Note: checks nothing.
func checkNote() {}

// TODO: remove this once the callers have moved to
// newScheduler which runs the jobs itself.
func runJobs() {}

// defaultClient is the one that init prepares.
func init() {}

func steps(inFlight int) {
	// Collect warnings for the report.
	var warnings []string

	// inFlight counts the requests, so this is what is left.
	var room = 9 - inFlight
	_, _ = warnings, room
}

type pump struct {
	// processLoop closes the channel when it is done.
	stopped chan bool

	pendingJobs []string
}

// pendingJobs holds the rest afterwards.
func (*pump) processLoop() {}

// ReadFull returns an error at the end, so we count by hand.
func fill() {}

// MaxInt32 is the most that the wire format allows.
const frameLimit = math.MaxInt32

// ConfigMaps are watched here.
func Watch() {}

// PebbleDB limits batches to 25 items.
const BatchSize = 25

// lastError must be kept for the caller.
func attempt() { var lastError error; _ = lastError }

// Spare registers, in the order of their use.
const RegSpare = 1

// Float registers available:
var ConfigFloat []int
