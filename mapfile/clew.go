package mapfile

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"example.com/clew/grid"
)

const clewVersion = "1"

var clewSettings = []string{"size", "moves", "diagonal", "start", "goal", "resolution", "origin", "background"}

var clewAlphabet = newAlphabet("#, ?, . or a weight", true,
	withDigits(map[string]grid.Cell{"#": grid.Blocked, "?": grid.Unknown, ".": grid.Free}))

func isClewHeader(words []string) bool {
	return len(words) == 3 && words[0] == "clew" && words[1] == "map" && allDigits(words[2])
}

func allDigits(word string) bool { return strings.Trim(word, "0123456789") == "" }

// A clewHeader holds the settings above the cells.
type clewHeader struct {
	Map
	width, height int
	rule          grid.Rule
	diagonal      float64
	lines         map[string]line
}

func readClew(t *text) (*Map, error) {
	h, err := readClewHeader(t)
	if err != nil {
		return nil, err
	}
	r := rows{alphabet: clewAlphabet, width: h.width}
	if err := r.readBlock(t, h.height, clewSettings...); err != nil {
		return nil, err
	}
	drawn, err := r.toMap()
	if err != nil {
		return nil, err
	}
	h.Grid = drawn.Grid
	h.Grid.SetRule(h.rule)
	if err := h.Grid.SetDiagonal(h.diagonal); err != nil {
		return nil, h.lines["diagonal"].errorInValue("%w", err)
	}
	for i, p := range []*grid.Point{h.Start, h.Goal} {
		if key := [...]string{"start", "goal"}[i]; p != nil && !h.Grid.Contains(*p) {
			return nil, h.lines[key].errorInValue("the %s %v is off the %d×%d map", key, p, h.width, h.height)
		}
	}
	return &h.Map, nil
}

func readClewHeader(t *text) (*clewHeader, error) {
	l, ok := t.next()
	for ok && !isClewHeader(l.words()) {
		l, ok = t.next()
	}
	if !ok {
		return nil, errors.New(`the line "clew map 1" is missing`)
	}
	if version := l.words()[2]; version != clewVersion {
		return nil, l.errorf("the file is of version %s, and this clew reads version %s: get a newer clew", version, clewVersion)
	}
	h := &clewHeader{diagonal: math.Sqrt2, lines: map[string]line{}}
	for {
		l, ok := t.next()
		key, _ := l.keyAndValue()
		switch earlier, repeated := h.lines[key]; {
		case !ok:
			return nil, l.errorf(`the file ends before the line "cells"`)
		case l.isComment():
		case key == "cells" && h.width == 0:
			return nil, l.errorf(`the header needs a line "size WIDTH HEIGHT"`)
		case key == "cells":
			return h, nil
		case repeated:
			return nil, l.errorf("a second %s: the first is on line %d", key, earlier.number)
		default:
			if err := h.set(l); err != nil {
				return nil, err
			}
			h.lines[key] = l.clone()
		}
	}
}

func (h *clewHeader) set(l line) (err error) {
	key, value := l.keyAndValue()
	words := l.words()[1:]
	switch key {
	case "size":
		if len(words) != 2 {
			return l.errorInValue("a size is a width and a height")
		}
		if h.width, err = readSide(l, words[0]); err == nil {
			h.height, err = readSide(l, words[1])
		}
		return err
	case "moves":
		err = h.rule.UnmarshalText([]byte(strings.Join(words, " ")))
	case "diagonal":
		err = parseNumbers(words, &h.diagonal)
	case "start", "goal":
		var p grid.Point
		if p, err = grid.ParsePoint(strings.Join(words, ",")); key == "start" {
			h.Start = &p
		} else {
			h.Goal = &p
		}
	case "resolution":
		if err = parseNumbers(words, &h.Frame.Resolution); err == nil && h.Frame.Resolution <= 0 {
			err = errors.New("a resolution is more than 0")
		}
	case "origin":
		err = parseNumbers(words, &h.Frame.X, &h.Frame.Y, &h.Frame.Yaw)
	case "background":
		if h.Background = value; strings.HasPrefix(value, `"`) {
			h.Background, err = strconv.Unquote(value)
		}
	default:
		return l.errorf("no setting is called %.30q: there are %s", key, strings.Join(clewSettings, ", "))
	}
	if err != nil {
		return l.errorInValue("%s: %w", key, err)
	}
	return nil
}

func parseNumbers(words []string, numbers ...*float64) error {
	if len(words) != len(numbers) {
		return fmt.Errorf("expected %d and found %d numbers (the decimal mark is a point)", len(numbers), len(words))
	}
	for i, word := range words {
		number, err := strconv.ParseFloat(word, 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return fmt.Errorf("%.30q is not a number", word)
		}
		*numbers[i] = number
	}
	return nil
}

func writeClew(w io.Writer, m *Map) error {
	g := m.Grid
	header := fmt.Sprintf("clew map %s\nsize %d %d\nmoves %v\n", clewVersion, g.Width(), g.Height(), g.Rule())
	optional := func(present bool, format string, args ...any) {
		if present {
			header += fmt.Sprintf(format+"\n", args...)
		}
	}
	optional(g.Diagonal() != math.Sqrt2, "diagonal %v", g.Diagonal())
	optional(m.Start != nil, "start %v", m.Start)
	optional(m.Goal != nil, "goal %v", m.Goal)
	optional(m.Frame.Resolution != 0, "resolution %v", m.Frame.Resolution)
	optional(m.Frame != grid.Frame{Resolution: m.Frame.Resolution}, "origin %v %v %v", m.Frame.X, m.Frame.Y, m.Frame.Yaw)
	optional(m.Background != "", "background %q", m.Background)

	layout := "%s"
	if _, heaviest := g.Census().Weights(); heaviest > 9 {
		layout = "%3s "
	}
	return writeRows(w, header+"cells\n", g, func(c grid.Cell) string {
		symbol, special := map[grid.Cell]string{grid.Blocked: "#", grid.Unknown: "?", grid.Free: "."}[c]
		if !special {
			symbol = strconv.Itoa(int(c))
		}
		return fmt.Sprintf(layout, symbol)
	}, nil)
}
