package mapfile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/clew/grid"
)

// MaxScenarioRows is the most rows that a scenario may have.
const MaxScenarioRows = 10_000_000

// A Problem is one row of a Moving AI scenario: two cells of a map, and the length of the best path.
type Problem struct {
	Bucket        int
	Map           string
	Width, Height int
	From, To      grid.Point
	// Length is 0 between two different cells if there is no path.
	Length float64
	// Tolerance is how far a true length may be from Length, given the digits that the file has.
	Tolerance float64

	Line int
	// Err is why the row cannot be read. The other rows still can.
	Err error
}

// MapName is the map's name without its folder, which in real files is often wrong.
func (p Problem) MapName() string { return p.Map[strings.LastIndexAny(p.Map, `/\`)+1:] }

// ReadScenarioFile reads a Moving AI scenario.
func ReadScenarioFile(name string) ([]Problem, error) { return readNamed(name, ReadScenario) }

// ReadScenario reads a Moving AI scenario.
func ReadScenario(r io.Reader) ([]Problem, error) { return readText(r, readScenario) }

func readScenario(t *text) (problems []Problem, err error) {
	begun := false
	for l, ok := t.next(); ok; l, ok = t.next() {
		if !begun {
			if words := l.words(); len(words) >= 2 && words[0] == "version" {
				if version, err := strconv.ParseFloat(words[1], 64); err != nil || version != 1 {
					return nil, l.errorInValue("only version 1 of the scenario format can be read")
				}
				begun = true
				continue
			}
			begun = isScenarioRow(l)
		}
		if !begun || l.isComment() {
			continue
		}
		if len(problems) == MaxScenarioRows {
			return nil, l.errorf("the scenario is too long: the limit is %d rows", MaxScenarioRows)
		}
		problems = append(problems, readProblem(l))
	}
	if !slices.ContainsFunc(problems, func(p Problem) bool { return p.Err == nil }) {
		if len(problems) > 0 {
			return nil, problems[0].Err
		}
		return nil, errors.New("not a scenario: no row has a bucket, a map, its width and height, two cells and a length")
	}
	return problems, nil
}

func isScenarioRow(l line) bool {
	p := readProblem(l)
	return p.Err == nil && len(p.Map) > 3 && !allDigits(p.Map) && strings.Contains(p.Map, ".")
}

// scenarioFields splits a row at the first kind of separator that gives enough fields.
func scenarioFields(l line) []string {
	for _, delimiter := range "\t;," {
		if bytes.Count(l.text, []byte{byte(delimiter)}) >= 8 {
			reader := csv.NewReader(bytes.NewReader(l.text))
			reader.Comma, reader.LazyQuotes = delimiter, true
			fields, _ := reader.Read() // a row that it cannot split has too few fields
			return slices.DeleteFunc(fields, func(field string) bool { return strings.TrimSpace(field) == "" })
		}
	}
	return strings.Fields(string(l.text))
}

func readProblem(l line) Problem {
	p, fields := Problem{Line: l.number}, scenarioFields(l)
	if len(fields) < 9 {
		p.Err = l.errorAt(len(l.text), "the row has %d fields, and needs 9", len(fields))
		return p
	}
	nameEnd := len(fields) - 7 // a name may have spaces
	p.Map = strings.TrimSpace(strings.Join(fields[1:nameEnd], " "))
	fields = append(fields[:1], fields[nameEnd:]...)
	wrong := func(field, kind string) Problem {
		return Problem{Line: l.number, Err: l.errorAt(max(bytes.LastIndex(l.text, []byte(field)), 0), "%.30q is not a %s", field, kind)}
	}
	for i, number := range []*int{&p.Bucket, &p.Width, &p.Height, &p.From.X, &p.From.Y, &p.To.X, &p.To.Y} {
		var err error
		if *number, err = strconv.Atoi(strings.TrimSpace(fields[i])); err != nil {
			return wrong(fields[i], "whole number")
		}
	}
	length := strings.Replace(strings.TrimSpace(fields[7]), ",", ".", 1)
	if parseNumbers([]string{length}, &p.Length) != nil || p.Length < 0 {
		return wrong(fields[7], "length")
	}
	// Published lengths have two decimals or more, and some were added up in single precision.
	_, decimals, _ := strings.Cut(length, ".")
	p.Tolerance = math.Pow10(-max(len(decimals), 2)) + 1e-5*p.Length
	return p
}

// WriteScenario writes a Moving AI scenario.
func WriteScenario(w io.Writer, problems []Problem) error {
	_, err := io.WriteString(w, "version 1\n")
	for i := 0; i < len(problems) && err == nil; i++ {
		p := problems[i]
		_, err = fmt.Fprintf(w, "%d\t%s\t%d\t%d\t%d\t%d\t%d\t%d\t%.8f\n",
			p.Bucket, p.Map, p.Width, p.Height, p.From.X, p.From.Y, p.To.X, p.To.Y, p.Length)
	}
	return err
}
