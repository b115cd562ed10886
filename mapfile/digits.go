package mapfile

import (
	"errors"
	"io"
	"strconv"

	"example.com/clew/grid"
)

var digitAlphabet = newAlphabet("X, 1 to 9, S or G", false,
	withDigits(map[string]grid.Cell{"X": grid.Blocked, "S": startMark, "G": goalMark}))

// readDigits reads one unbroken block of rows, with any prose above and below it.
func readDigits(t *text) (*Map, error) {
	r := rows{alphabet: digitAlphabet}
	var firstFault error // why the first line of prose is not a row
	spacing := 0         // between rows: 2 in a double-spaced file
	for l, ok := t.next(); ok; l, ok = t.next() {
		gap := l.number - r.last
		if mayBeProse := len(r.cells) == 0 || gap > 1 || len(l.text) != r.width || l.isComment(); mayBeProse && r.isProse(l) {
			if _, err := (&rows{alphabet: digitAlphabet}).parse(l); firstFault == nil && len(r.cells) == 0 {
				firstFault = err
			}
			if len(r.cells) == 0 || l.isComment() || !r.fits(l) {
				continue
			}
		}
		if len(r.cells) == 1 && gap <= 2 {
			spacing = gap
		}
		if len(r.cells) > 0 && gap != spacing {
			return nil, l.errorf("the map broke off after line %d, and goes on here: a file holds one map, with nothing between its rows", r.last)
		}
		if err := r.add(l); err != nil {
			return nil, err
		}
	}
	switch {
	case len(r.cells) == 0 && firstFault != nil:
		return nil, firstFault
	case len(r.cells) == 0:
		return nil, errors.New("the file is empty")
	}
	m, err := r.toMap()
	if err == nil {
		m.Grid.SetRule(grid.EightAny)
	}
	return m, err
}

// fits reports whether a line has the map's width and is mostly cells, and so is a row whatever else it holds.
func (r *rows) fits(l line) bool {
	count, known := 0, 0
	for _, symbol := range r.symbols(l) {
		if count++; r.alphabet.cell(symbol) != notASymbol {
			known++
		}
	}
	return count == r.width && 2*known > count
}

func writeDigits(w io.Writer, m *Map) error {
	symbol := func(c grid.Cell) string {
		if !c.Passable() {
			return "X"
		}
		return strconv.Itoa(int(min(c, 9)))
	}
	return writeRows(w, "", m.Grid, symbol, func(y int, row []byte) {
		for i, p := range []*grid.Point{m.Goal, m.Start} {
			if p != nil && p.Y == y && m.Grid.At(*p).Passable() {
				row[p.X] = "GS"[i]
			}
		}
	})
}
