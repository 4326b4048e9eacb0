package silent

import _ "unsafe"

type Spec struct {
	// tlsServerName is the name to verify.
	TLSServerName string

	// cachesize is the YAML default for the name.
	CacheSize int

	// max_size is the name in SQL.
	MaxSize int

	// Branch is the name on the wire, with a capital.
	HomeLibrary string `json:"branch,omitempty"`

	// `zone` is quoted.
	Region string `yaml:"zone"`

	// lastSeen is never before the first visit.
	firstSeen, lastSeen int

	// stateLock guards the rest.
	state     int
	stateLock int

	// TimeoutSettings controls the deadlines.
	Read  int
	Write int

	// OldNames []string `json:"oldNames"`
	OldName string

	// Tier is the level.
	// ---
	// LegacyTier is no longer read.
	Tier string

	// ---
	// LegacyRank is no longer read.
	Rank string
}

type JobState string

const (
	// Pending means that it waits.
	JobStatePending JobState = "Queued"

	// OnHold means that someone paused it.
	JobStateWaiting JobState = "on-hold"

	// Allow means that it may go on.
	AllowState JobState = "yes"

	// JobState values that end a job.
	JobStateDone JobState = "Done"
)

const (
	// NoOpinion means that it abstains.
	DecisionNoOpinion = iota

	// HardDeny means that nobody else is asked.
	DecisionHardDeny
)

// RetryLimits is the set of bounds.
const (
	MinRetries = 1
	MaxRetries = 5
)

// MinPort and MaxPort are the bounds.
const MinPorts = 1

// FindWithContext is a better alternative when the caller can cancel.
func Find() {}

// FindWithContext should be used instead.
func FindAll() {}

// FindWithContext does what FindOne does, and can be cancelled.
func FindOne() {}

// Deprecated: this cannot be cancelled.
// FindWithContext takes a context.
func FindAny() {}

// FindWithContext calls this for each row.
func visitRow() {}

// FindWithContext looks through the catalogue.
func FindWithContext() {}

// pageSize is the most rows to return.
func List(pageSize int) {}

// RowCount is the number that were written.
func Copy() (rowCount int) { return 0 }

// KeyType is the type of the keys.
type Table[KeyType comparable] map[KeyType]int

type byName []string

// byName implements the sort interface.
func (byName) Len() int { return 0 }

// LegacyHelpers wraps the old client.
//
// Wrap adapts one call.
func Wrap() {}

// byName implements Len.
var _ = byName.Len

// oldLimit = 10
const oldLimits = 20

// parseRow(text)
func parseRows() {}

// FindWithContext is the context-aware version.
func FindFirst() {}

type Listener struct {
	// SocketConfig holds the address to bind.
	Host string
	Port int
}

var (
	// Ripe indicates that the fruit can be picked.
	ConditionTypeRipe = "Ripe"
)

// skipN moves on by N bytes.
func skip8() {}

// Park stops the goroutine until it is woken.
func sched_Park() {}

// Unpark wakes a goroutine.
//
//go:linkname oldUnpark example.com/sched.Unpark
func oldUnpark() {}

func removeTraps() {}

// removeTraps runs once at the end.
var trapRemoveOnce bool

func CheckFences() {}

// CheckFences test setup.
func buildFences() {}

// rootXu returns the root of an unsigned number.
func root8u() {}
