// Package wrong has a wrong name in every sort of declaration.
package wrong

// OpenStore opens the files. // want `the comment on newDiskStore calls it OpenStore; write newDiskStore, and check that the rest still holds`
func newDiskStore() {}

// Cache keeps answers.
type Cache struct {
	// maxEntries is the most that it holds. // want `on Cache.capacity calls it maxEntries`
	capacity int

	// Clock is the source of time. // want `on Cache.clock has the name in the wrong case, Clock; write clock`
	clock func() int

	limits struct {
		// maxAeg is in seconds. // want `on Cache.maxAge spells`
		maxAge int
	}

	// ObjectMeat is embedded for its labels. // want `on Cache.ObjectMeta spells`
	ObjectMeta
}

type ObjectMeta struct{}

// Put stores an answer.
func (*Cache) Put() {}

// Put drops an answer. // want `the comment on Cache.Remove names Put, which is another declaration; write Remove, and check that the rest was not copied too`
func (*Cache) Remove() {}

// parseLable splits a label. // want `the comment on parseLabel spells the name parseLable; write parseLabel`
func parseLabel() {}

// DropRow removes one row. // want `wrong case`
func dropRow() {}

// Register adds a codec. // want `the comment on RegisterCodec gives only part of the name, Register; write RegisterCodec`
func RegisterCodec() {}

// Dial returns a connection. // want `calls it Dial`
func Connect() {}

// Flush may be called twice. // want `only part`
func FlushAll() {}

// Basket checks the contents. // want `only part`
func ValidateBasket(basket int) {}

// A FlowerBde is a patch of soil. // want `spells`
type FlowerBed struct{}

// A Reader borrows the books.
type Reader struct{}

// A Reader borrows the pens. // want `names Reader`
type Writer struct{}

// Reconciler brings things up to date.
type Reconciler interface {
	// Reconciler performs one pass. // want `on Reconciler.Reconcile names Reconciler`
	Reconcile()
}

// These are too far apart to be slips, whose fix is applied unasked.

// GetColour paints the wall. // want `calls it GetColour`
func SetColour() {}

// encodeFrame reads a frame. // want `calls it encodeFrame`
func decodeFrame() {}

// parseV1 reads a header. // want `calls it parseV1`
func parseV2() {}

// These have something between the word and its verb.

// lowWater, if set, bounds the queue. // want `calls it lowWater`
var highMark int

// idleLimit (optional) is the longest pause. // want `calls it idleLimit`
var patience int

// sweepOnce() periodically frees the memory. // want `calls it sweepOnce`
func collect() {}

// fetchPage - loads a page. // want `calls it fetchPage`
func download() {}

// oldTimer will stop the clock. // want `calls it oldTimer`
func halt() {}

// Deprecated: Use halt.
//
// TODO: remove once the last of the callers in the billing service has moved to
// newScheduler which needs no pause.
// +marker
//
//go:noinline
// sleepFor blocks the caller. // want `calls it sleepFor`
func pause() {}

var (
	// retryCount is the number of tries. // want `on attempts calls it retryCount`
	attempts = 3
)

// backoffDelay is the first pause. // want `on backoffDelays spells`
var (
	backoffDelays = 1
)

func local() {
	// rowSet is a page of rows. // want `on page calls it rowSet`
	type page struct {
		// nextTokne resumes the list. // want `on page.nextToken spells`
		nextToken string
	}

	// maxTires bounds the loop. // want `on maxTries spells`
	const maxTries = 3
}

type Policy struct {
	// RetryBudget is the number of tries. // want `calls it RetryBudget`
	Attempts int
	Jitter   bool
}

type Paint struct {
	// Colour is the look of it. // want `calls it Colour`
	Shade string `json:"shade"`
}

// Get looks up a key. // want `calls it Get`
func Lookup() {}

// Open opens the file. // want `calls it Open`
func load() {}

// sumBytes must be called with the lock held. // want `calls it sumBytes`
func checksum() {}

// Trowel returns a tool.
func Trowel() trowel { return trowel{} }

// Trowel describes a small spade. // want `on trowel has the name in the wrong case`
type trowel struct{}

// DigHole returns a new hole. // want `on MakePit names DigHole`
func MakePit() {}

var DigHole = MakePit
