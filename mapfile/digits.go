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
	var title, prose line // the first and the latest line of prose
	spacing := 1          // between rows: 2 in a double-spaced file
	for l, ok := t.next(); ok; l, ok = t.next() {
		if r.isProse(l) && !r.fits(l) {
			if prose = l.clone(); title.text == nil {
				title = prose
			}
			continue
		}
		if len(r.cells) == 1 && l.number == r.last+2 && prose.number < r.last {
			spacing = 2
		}
		if len(r.cells) > 0 && (l.number != r.last+spacing || prose.number > r.last) {
			return nil, l.errorf("the map broke off after line %d, and goes on here: a file holds one map, with nothing between its rows", r.last)
		}
		if len(r.cells) == 0 && isNumbering(l) {
			return nil, l.errorf("this could be column numbers or a row of weights: delete it, or for a row write its digits with nothing between")
		}
		if err := r.add(l); err != nil {
			return nil, err
		}
		if len(r.cells) == 1 && prose.number == l.number-1 && r.fits(prose) {
			return nil, r.add(prose) // now that the width is known, it was a row with a fault
		}
	}
	switch {
	case len(r.cells) == 0 && title.text != nil:
		return nil, r.add(title)
	case len(r.cells) == 0:
		return nil, errors.New("the file is empty")
	}
	m, err := r.toMap()
	if err == nil {
		m.Grid.SetRule(grid.EightAny)
	}
	return m, err
}

// isNumbering reports whether a line counts 1, 2, 3 and on in separate cells, as a spreadsheet's heading does.
func isNumbering(l line) bool {
	words := l.words()
	for i, word := range words {
		if word != strconv.Itoa(i+1) {
			return false
		}
	}
	return len(words) > 4
}

// fits reports whether a line is a row whatever else it holds: it has a whole row's cells together,
// or has the map's width and is at least half cells or has no words.
func (r *rows) fits(l line) bool {
	together := 0
	for _, c := range l.text {
		if r.alphabet.cells[c] != notASymbol {
			together++
		} else if !isSeparator(rune(c)) {
			together = 0
		}
		if together == r.width && r.width > 5 && !l.isComment() { // a title may well hold a shorter number
			return true
		}
	}
	count, known := 0, 0
	for _, symbol := range r.symbols(l) {
		if count++; r.alphabet.cell(symbol) != notASymbol {
			known++
		}
	}
	return count > 0 && count == r.width && (2*known >= count || !r.hasWords(l))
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
