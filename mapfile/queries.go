package mapfile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Trip is one row of a file of queries. Its places are "X,Y" in cells or "X,Ym" in metres, and have not been checked.
type Trip struct {
	Line     int
	From, To string
}

// ReadTripsFile reads a table of starts and goals.
func ReadTripsFile(name string) ([]Trip, error) { return readNamed(name, ReadTrips) }

// ReadTrips reads rows of from_x, from_y, to_x and to_y. Under a header, those may be in any order and among other columns.
func ReadTrips(r io.Reader) ([]Trip, error) { return readText(r, readTrips) }

// tripColumns has the names that each column goes by, with only their letters and digits.
var tripColumns = [4][]string{
	{"fromx", "startx", "sx", "x1"}, {"fromy", "starty", "sy", "y1"}, {"tox", "goalx", "gx", "endx", "x2"}, {"toy", "goaly", "gy", "endy", "y2"},
}

// A tripLayout says where the four columns are, and whether the header put each in metres.
type tripLayout struct {
	places [4]int
	metres [4]bool
	width  int // of the header, or 0 if there is none
}

func readTrips(t *text) (trips []Trip, err error) {
	layout := tripLayout{places: [4]int{0, 1, 2, 3}}
	for l, ok := t.next(); ok; l, ok = t.next() {
		if l, err = t.wholeRow(l); err != nil {
			return nil, err
		}
		cells, delimited := l.cells()
		filled := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
		above := trips == nil && layout.width == 0 && len(filled) > 0 && !isNumber(filled[0])
		switch header, complete := layoutOf(cells, delimited); {
		case complete:
			untrimmed, _ := line{text: t.scanner.Bytes()}.cells() // the last columns may have no names
			if layout = header; delimited {
				layout.width = max(layout.width, len(untrimmed))
			}
		case l.isComment() && (!delimited || bytes.HasPrefix(l.text, []byte("# ")) || bytes.HasPrefix(l.text, []byte("//"))): // not #N/A
		case above && (!delimited || len(filled) < 4): // a title
		case above && !slices.ContainsFunc(filled, isNumber):
			return nil, l.errorf("the header must name the columns from_x, from_y, to_x and to_y, each once")
		case len(trips) == MaxScenarioRows:
			return nil, l.errorf("the file is too long: the limit is %d rows", MaxScenarioRows)
		default:
			trip, err := layout.trip(l, cells)
			if err != nil {
				return nil, err
			}
			trips = append(trips, trip)
		}
	}
	if trips == nil {
		return nil, errors.New("no row has a start and a goal, as from_x, from_y, to_x and to_y")
	}
	return trips, nil
}

// openQuote finds a cell whose quotation runs on to the end of the line.
var openQuote = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[,;\t])"([^"]|"")*$`) })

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

func isNumber(cell string) bool { return strings.Trim(cell, "0123456789+-.,mEe ") == "" }

// cells splits a row of a table at the first kind of delimiter that it has, or else at spaces.
func (l line) cells() (cells []string, delimited bool) {
	at := slices.IndexFunc([]byte("\t;,"), func(c byte) bool { return bytes.Count(l.text, []byte{c}) >= 3 })
	if at < 0 {
		return strings.FieldsFunc(string(l.text), isSeparator), false
	}
	delimiter := "\t;,"[at : at+1]
	if cells = strings.Split(string(l.text), delimiter); bytes.IndexByte(l.text, '"') >= 0 {
		reader := csv.NewReader(bytes.NewReader(l.text))
		reader.Comma, reader.LazyQuotes = rune(delimiter[0]), true
		cells, _ = reader.Read() // a row that it cannot split has too few cells
	}
	for i, cell := range cells {
		cells[i] = strings.TrimFunc(cell, isSeparator)
	}
	return cells, true
}

func layoutOf(header []string, delimited bool) (layout tripLayout, complete bool) {
	if !delimited && len(header) > 0 && header[0] == "#" { // as numpy begins a header
		header = header[1:]
	}
	found := 0
	for place, cell := range header {
		if cell == "" || cell[0]-'0' <= 9 {
			continue
		}
		name := strings.Map(func(c rune) rune {
			if c >= 'a' && c <= 'z' || c >= '0' && c <= '9' {
				return c
			}
			return -1
		}, strings.ToLower(cell))
		name, inMetres := strings.CutSuffix(name, "m")
		if column := slices.IndexFunc(tripColumns[:], func(names []string) bool { return slices.Contains(names, name) }); column >= 0 {
			layout.places[column], layout.metres[column], found = place, inMetres, found+1<<(4*column)
		}
	}
	layout.width = len(header)
	return layout, found == 0x1111 // each once
}

func (layout tripLayout) trip(l line, cells []string) (Trip, error) {
	for layout.width == 0 && len(cells) > 0 && cells[0] == "" {
		cells = cells[1:]
	}
	if layout.width == 0 && len(cells) != 4 {
		return Trip{}, l.errorf("the row has %d values, and without a header it needs four: from_x, from_y, to_x and to_y", len(cells))
	} else if layout.width > 0 && len(cells) > layout.width {
		return Trip{}, l.errorf("the row has %d values, and the header %d: put a value that has a comma in quotation marks", len(cells), layout.width)
	}
	var values [4]string
	var metres [2]string
	for column, place := range layout.places {
		if place >= len(cells) || cells[place] == "" {
			return Trip{}, l.errorf("%s is missing", [...]string{"from_x", "from_y", "to_x", "to_y"}[column])
		}
		value, inMetres := strings.CutSuffix(cells[place], "m")
		if value = strings.TrimSpace(strings.Replace(value, ",", ".", 1)); inMetres || layout.metres[column] {
			metres[column/2] = "m"
		}
		// A spreadsheet may show a whole number as 3.00 or 3E+00. But 3.000 may be three thousand.
		if number, err := strconv.ParseFloat(value, 64); err == nil && strings.ContainsAny(value, ".eE") && !strings.HasSuffix(value, ".000") {
			value = strconv.FormatFloat(number, 'f', -1, 64)
		}
		values[column] = value
	}
	return Trip{l.number, values[0] + "," + values[1] + metres[0], values[2] + "," + values[3] + metres[1]}, nil
}
