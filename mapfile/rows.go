package mapfile

import (
	"bytes"
	"cmp"
	"io"
	"iter"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"example.com/clew/grid"
)

// Besides cells, an alphabet has these.
const (
	startMark = grid.Unknown + 1 + iota
	goalMark
	notASymbol
)

// An alphabet is the symbols of a format that draws a map as a row of cells on each line.
type alphabet struct {
	cells   [256]grid.Cell
	numbers bool // whether a separated cell may be any weight
	legend  string
}

func newAlphabet(legend string, numbers bool, symbols map[string]grid.Cell) *alphabet {
	a := &alphabet{numbers: numbers, legend: legend}
	for c := range a.cells {
		a.cells[c] = notASymbol
	}
	for chars, cell := range symbols {
		for _, c := range chars {
			a.cells[c], a.cells[unicode.ToLower(c)] = cell, cell
		}
	}
	return a
}

func withDigits(symbols map[string]grid.Cell) map[string]grid.Cell {
	for weight := grid.Free; weight <= 9; weight++ {
		symbols[strconv.Itoa(int(weight))] = weight
	}
	return symbols
}

func (a *alphabet) cell(symbol []byte) grid.Cell {
	if symbol = bytes.TrimSuffix(symbol, []byte(".0")); len(symbol) == 1 { // as data frames write a whole number
		return a.cells[symbol[0]]
	}
	if weight, err := strconv.ParseUint(string(symbol), 10, 8); a.numbers && err == nil && weight > 0 {
		return grid.Cell(weight)
	}
	return notASymbol
}

// rows gathers the rows of a drawn map.
type rows struct {
	alphabet    *alphabet
	width       int // 0 until a header or the first row tells
	cells       [][]grid.Cell
	first, last int // line numbers
	margin      int // the empty spreadsheet columns to the left
	marks       [2]*grid.Point
	markLines   [2]int
}

// symbols yields the fields of a separated row, or else the characters.
func (r *rows) symbols(l line) iter.Seq2[int, []byte] {
	return l.fields(bytes.ContainsFunc(bytes.TrimFunc(l.text, isSeparator), isSeparator) || r.alphabet.numbers && r.width == 1)
}

// offsetOf finds cell x in a line, or the line's end.
func (r *rows) offsetOf(l line, x int) int {
	for offset := range r.symbols(l) {
		if x--; x < 0 {
			return offset
		}
	}
	return len(l.text)
}

// hasWords reports whether a line has two different letters that are not cells.
func (r *rows) hasWords(l line) bool {
	first := rune(0)
	for _, c := range string(l.text) {
		if c = unicode.ToLower(c); unicode.IsLetter(c) && (c >= utf8.RuneSelf || r.alphabet.cells[c] == notASymbol) {
			if first = cmp.Or(first, c); c != first {
				return true
			}
		}
	}
	return false
}

// isProse tells a title from a row with a typing error: it has words, or no cell at all, or is a comment.
func (r *rows) isProse(l line) bool {
	hasCells := slices.ContainsFunc(l.text, func(c byte) bool { return r.alphabet.cells[c] != notASymbol })
	return !hasCells || r.hasWords(l) || l.isComment() && r.alphabet.cells['#'] == notASymbol
}

func (r *rows) parse(l line) ([]grid.Cell, error) {
	row, greatest := make([]grid.Cell, len(l.text)), grid.Blocked
	for x, c := range l.text {
		row[x] = r.alphabet.cells[c]
		greatest = max(greatest, row[x])
	}
	if greatest <= grid.Unknown && r.width != 1 { // the usual row: a character a cell, and no marks
		return row, nil
	}
	row = row[:0]
	for offset, symbol := range r.symbols(l) {
		switch cell := r.alphabet.cell(symbol); {
		case symbol == nil:
			return nil, l.errorAt(offset, "cell %d of this row is empty: a cell is %s", len(row)+1, r.alphabet.legend)
		case cell == notASymbol:
			return nil, l.errorAt(offset, "%.20q is not a cell: a cell is %s", symbol, r.alphabet.legend)
		case cell > grid.Unknown:
			mark := cell - startMark
			if earlier := r.marks[mark]; earlier != nil {
				return nil, l.errorAt(offset, "a second %s: the first is on line %d, at cell %v", [...]string{"start", "goal"}[mark], r.markLines[mark], earlier)
			}
			r.marks[mark], r.markLines[mark] = new(grid.Pt(len(row), len(r.cells))), l.number
			row = append(row, grid.Free)
		default:
			row = append(row, cell)
		}
	}
	return slices.Clone(row), nil
}

func (r *rows) add(l line) error {
	row, err := r.parse(l)
	if err != nil {
		return err
	}
	margin := 0
	for _, c := range l.text[:bytes.IndexFunc(l.text, func(c rune) bool { return !isSeparator(c) })] {
		if c == ',' || c == ';' || c == '\t' && bytes.Count(l.text, []byte("\t")) >= len(row) {
			margin++
		}
	}
	widthFrom := "the header says"
	if len(r.cells) == 0 {
		r.first, r.margin = l.number, margin
		if r.width == 0 {
			r.width = len(row)
		}
	} else {
		widthFrom = "line " + strconv.Itoa(r.first) + " has"
	}
	switch {
	case len(row) > grid.MaxSide:
		return l.errorAt(r.offsetOf(l, grid.MaxSide), "the map is too wide: the limit is %d cells", grid.MaxSide)
	case len(r.cells) == grid.MaxSide:
		return l.errorf("the map is too tall: the limit is %d cells", grid.MaxSide)
	case len(row) != r.width:
		return l.errorAt(r.offsetOf(l, min(len(row), r.width)), "a ragged row: it has %d cells, and %s %d", len(row), widthFrom, r.width)
	case margin != r.margin:
		return l.errorf("this row begins in another column than line %d does", r.first)
	}
	r.cells, r.last = append(r.cells, row), l.number
	return nil
}

// readBlock reads the rows that a header has announced, and lets only prose follow them, not one of the header's settings.
func (r *rows) readBlock(t *text, height int, settings ...string) error {
	for len(r.cells) < height {
		l, ok := t.next()
		if !ok {
			return l.errorf("the file ends after %d rows, and the header says %d", len(r.cells), height)
		}
		if err := r.add(l); err != nil {
			return err
		}
	}
	for l, ok := t.next(); ok; l, ok = t.next() {
		if key, _ := l.keyAndValue(); slices.Contains(settings, key) && len(l.words()) <= 4 {
			return l.errorf("%s belongs in the header, above the cells", key)
		} else if !r.isProse(l) {
			return l.errorf("one row too many: the header says %d", height)
		}
	}
	return nil
}

func (r *rows) toMap() (*Map, error) {
	g, err := grid.FromRows(r.width, len(r.cells), func(y int, row []grid.Cell) { copy(row, r.cells[y]) })
	return &Map{Grid: g, Start: r.marks[0], Goal: r.marks[1]}, err
}

// writeRows draws a grid after a header, with the text that symbol gives each value of a cell.
// Unless it is nil, mark may change a row before it is written.
func writeRows(w io.Writer, header string, g *grid.Grid, symbol func(grid.Cell) string, mark func(y int, row []byte)) error {
	var symbols [grid.Unknown + 1]string
	for c := range symbols {
		symbols[c] = symbol(grid.Cell(c))
	}
	_, err := io.WriteString(w, header)
	var row []byte
	for y := 0; y < g.Height() && err == nil; y++ {
		row = row[:0]
		for _, c := range g.Row(y) {
			if s := symbols[c]; len(s) == 1 {
				row = append(row, s[0])
			} else {
				row = append(row, s...)
			}
		}
		if mark != nil {
			mark(y, row)
		}
		_, err = w.Write(append(bytes.TrimRight(row, " "), '\n'))
	}
	return err
}
