package withtests

import "testing"

func sampleRows() {}

// ParseRow accepts an empty line.
func TestEmptyLine(t *testing.T) {}

// parse returns the fields.
func TestParse(t *testing.T) {}

// TestParse checks a long line. // want `names TestParse`
func TestLongLine(t *testing.T) {}

// TestShort tests a short line. // want `only part`
func TestShortLine(t *testing.T) {}

// BenchmarkOldParser measures one row. // want `calls it BenchmarkOldParser`
func BenchmarkRow(b *testing.B) {}

// TestServer is the thing under test.
func TestTestServer(t *testing.T) {}

// ParseRow reads a sample. // want `names ParseRow`
func readSample() {}
