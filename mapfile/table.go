package mapfile

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// openQuote finds a cell whose quotation runs on to the end of the line.
var openQuote = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[,;\t])"([^"]|"")*$`) })

var quoted = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"`) })

// wholeRow joins the lines of a row that has a line break in a cell.
func (t *text) wholeRow(l line) (line, error) {
	quotes := bytes.Count(l.text, []byte(`"`))
	if quotes%2 == 0 || !openQuote().Match(l.text) {
		return l, nil
	}
	for l = l.clone(); quotes%2 == 1; t.number++ {
		if len(l.text) > maxLine || !t.scanner.Scan() {
			return l, l.errorf("a quotation mark is never closed")
		}
		quotes += bytes.Count(t.scanner.Bytes(), []byte(`"`))
		l.text = append(append(l.text, ' '), t.scanner.Bytes()...)
	}
	l.text = bytes.TrimRightFunc(l.text, isDelimiter)
	return l, nil
}

// cells splits a row of a table at the header's delimiter, or at the first kind that it has outside quotation marks, or else at spaces.
func (l line) cells(usual byte) (cells []string, delimiter byte) {
	bare := l.text
	if bytes.IndexByte(bare, '"') >= 0 {
		bare = quoted().ReplaceAll(bare, nil)
	}
	kinds := []byte{cmp.Or(usual, '\t'), '\t', ';', ','}
	at := slices.IndexFunc(kinds, func(c byte) bool { return bytes.Count(bare, []byte{c}) >= 3 })
	padding := func(c rune) bool { return isSeparator(c) || c == '(' || c == ')' || c == '[' || c == ']' }
	if at < 0 {
		return strings.FieldsFunc(string(l.text), padding), 0
	}
	delimiter = kinds[at]
	if cells = strings.Split(string(l.text), string(delimiter)); len(bare) < len(l.text) {
		reader := csv.NewReader(bytes.NewReader(l.text))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = rune(delimiter), true, delimiter != '\t'
		cells, _ = reader.Read() // a row that it cannot split has too few cells
	}
	for i, cell := range cells {
		cells[i] = strings.TrimFunc(cell, padding)
	}
	return cells, delimiter
}
