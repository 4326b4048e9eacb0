// Package usertext reads and shows text that users wrote.
package usertext

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ByteOrderMark is what some editors put at the start of a UTF-8 file.
const ByteOrderMark = "\uFEFF"

// ReadFile reads a file, and refuses one of more than limitMiB without reading it.
func ReadFile(name string, limitMiB int64) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	// A pipe or a device has no size, so the read is bounded too.
	limit := limitMiB << 20
	var data bytes.Buffer
	if info.Size() <= limit {
		data.Grow(int(info.Size()) + bytes.MinRead)
		if _, err := data.ReadFrom(io.LimitReader(file, limit+1)); err != nil {
			return nil, err
		}
	}
	if max(info.Size(), int64(data.Len())) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", name, limitMiB)
	}
	return data.Bytes(), nil
}

// Printable spells out whatever a terminal or a log would act on instead of
// showing: line breaks, escape sequences and changes of direction.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r == '\t' || r == utf8.RuneError || unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	// GitHub's runner obeys ##[command] anywhere in a line.
	return strings.ReplaceAll(out.String(), "##[", `##\[`)
}
