package mapfile

import (
	"fmt"
	"io"
	"strconv"

	"example.com/clew/grid"
)

// G is ground and S swamp. W is water, which cannot be entered from land.
var movingAIAlphabet = newAlphabet("one of . G S @ O T W", false, map[string]grid.Cell{".GS": grid.Free, "@OTW": grid.Blocked})

func isMovingAIHeader(words []string) bool {
	return len(words) == 2 && words[0] == "type" && words[1] == "octile"
}

func readMovingAI(t *text) (*Map, error) {
	size := map[string]int{}
	for {
		l, ok := t.next()
		if !ok {
			return nil, l.errorf(`the file ends before the line "map"`)
		}
		switch words := l.words(); {
		case len(words) == 2 && (words[0] == "height" || words[0] == "width"):
			side, err := readSide(l, words[1])
			if err != nil {
				return nil, err
			}
			size[words[0]] = side
		case len(words) == 1 && words[0] == "map" && len(size) > 0:
			if len(size) < 2 {
				return nil, l.errorf("the header needs both a height and a width")
			}
			r := rows{alphabet: movingAIAlphabet, width: size["width"]}
			if err := r.readBlock(t, size["height"]); err != nil {
				return nil, err
			}
			return r.toMap()
		case len(size) > 0 && !l.isComment() && !isMovingAIHeader(words):
			return nil, l.errorf(`expected "height H", "width W" or "map"`)
		}
	}
}

// readSide reads a header's width or height.
func readSide(l line, word string) (int, error) {
	side, err := strconv.ParseFloat(word, 64)
	switch {
	case side > grid.MaxSide:
		return 0, l.errorInValue("a side of %.30s is too large: the limit is %d", word, grid.MaxSide)
	case err != nil || side < 1 || side != float64(int(side)):
		return 0, l.errorInValue("%.30q is not a number of cells", word)
	}
	return int(side), nil
}

func writeMovingAI(w io.Writer, m *Map) error {
	header := fmt.Sprintf("type octile\nheight %d\nwidth %d\nmap\n", m.Grid.Height(), m.Grid.Width())
	return writeRows(w, header, m.Grid, func(c grid.Cell) string {
		if c.Passable() {
			return "."
		}
		return "@"
	}, nil)
}
