package withtests

// Only the test file declares this word, which must not make it a sibling.

// sampleRows returns the rows. // want `calls it sampleRows`
func LoadTable() {}

// ParseRow reads a row.
func ParseRow() {}
