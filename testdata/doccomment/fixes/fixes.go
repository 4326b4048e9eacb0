// Package mends shows that a fix keeps the style of the comment. // want `calls it`
package fixes

type Loan struct {
	// dueDate is the list of days. // want `spells`
	DueDates []string `json:"dueDates"`

	// homeBranch is where it was lent.
	Origin string `json:"homeBranch"`

	// homeBranch is where it came back. // want `names`
	Destination string `json:"returnBranch"`

	// lastReader is the card's number. // want `calls it`
	CardID string

	// LateFee is the sum owed. // want `calls it`
	Fine int `json:"fine"`

	// podIp is the address. // want `wrong case`
	PodIP string `json:"podIP"`

	// `shelfMrak` is where it stands. // want `spells`
	ShelfMark string `json:"shelfMark"`

	// oldKey is the secret. // want `calls it`
	APIKey string `json:"api-key"`
}

type JobState string

const (
	// Pending means that it waits.
	JobStatePending JobState = "Queued"

	// Pending means that it runs. // want `names`
	JobStateRunning JobState = "Active"

	// Finsihed means that it is over. // want `spells`
	JobStateFinished JobState = "Over"
)

/* sealEnvelpoe closes the envelope. // want `spells` */
func sealEnvelope() {}

// ÄußererRand returns the margin. // want `wrong case`
func äußererRand() {}

// openLetterreturns the text. // want `spells`
func openLetter() {}
