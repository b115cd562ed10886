package mapfile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"example.com/clew/maze"
)

// These formats list each cell's four walls, so every inner wall is given twice.

// fromCellWalls builds a maze from the walled sides of each cell. Where two cells disagree, blame says where in the file.
func fromCellWalls(width, height int, walled func(maze.Cell) maze.Sides, blame func(maze.Cell, error) error) (*maze.Maze, error) {
	m := maze.New(width, height, maze.Present)
	for i := range m.Size() {
		c := m.Cell(i)
		for open := maze.AllSides &^ walled(c); open != 0; open = open.Rest() {
			side := open.First()
			if other := c.Step(side); m.Contains(other) && walled(other).Has(side.Back()) {
				return nil, blame(c, fmt.Errorf("two cells disagree: %d,%d is open to the %v, and %d,%d has a wall to the %v",
					c.X, c.Y, side, other.X, other.Y, side.Back()))
			}
			m.SetWall(c, side, maze.Absent)
		}
	}
	return m, nil
}

// walledSides counts an unknown wall as there.
func walledSides(m *maze.Maze, c maze.Cell) (sides maze.Sides) {
	for side := range maze.Headings {
		if m.Wall(c, side) != maze.Absent {
			sides |= side.Side()
		}
	}
	return sides
}

// A binary .maz has a byte for each cell of a 16×16 maze, column by column.
const mazSide = 16

func isMaz(data []byte) bool {
	return len(data) > 0 && slices.Max(data) <= byte(maze.AllSides) && slices.ContainsFunc(data, func(c byte) bool { return c < '\t' })
}

func readMaz(data []byte) (*Map, error) {
	if len(data) != mazSide*mazSide || !isMaz(data) {
		return nil, fmt.Errorf("a binary .maz is 256 bytes from 0 to 15, and a .cena 1,227 or more from 0 to 3; this file is neither, with %d", len(data))
	}
	offset := func(c maze.Cell) int { return c.X*mazSide + c.Y }
	m, err := fromCellWalls(mazSide, mazSide,
		func(c maze.Cell) maze.Sides { return maze.Sides(data[offset(c)]) },
		func(c maze.Cell, err error) error { return fmt.Errorf("byte %d: %w", offset(c), err) })
	if err != nil {
		return nil, err
	}
	return mazeMap(m), nil
}

func writeMaz(w io.Writer, m *Map) error {
	var data []byte
	for i := range m.Maze.Size() {
		c := maze.Cell{X: i / mazSide, Y: i % mazSide}
		data = append(data, byte(walledSides(m.Maze, c)|m.Maze.Border(c)))
	}
	_, err := w.Write(data)
	return err
}

// A numLine is "x y north east south west".
type numLine struct {
	x, y   uint16
	walled maze.Sides
	number int32
}

// isNumLine tells it from a row of a digit map, which has no 0, by any line that has one.
func isNumLine(words []string) bool {
	return len(words) == 6 && slices.Contains(words, "0") && !slices.ContainsFunc(words, func(word string) bool { return !allDigits(word) }) &&
		!slices.ContainsFunc(words[2:], func(word string) bool { return word != "0" && word != "1" })
}

func readNumLine(l line) (parsed numLine, isProse bool, err error) {
	fields, numbers, fault := 0, 0, error(nil)
	for offset, field := range l.fields(true) {
		value, err := strconv.ParseUint(string(field), 10, 32)
		if err == nil {
			numbers++
		}
		switch {
		case fault != nil:
		case fields >= 6:
			fault = l.errorAt(offset, "one field too many: a line is x, y, north, east, south and west")
		case err != nil || fields >= 2 && value > 1:
			fault = l.errorAt(offset, "%.20q is not %s", field, [...]string{"a coordinate", "a wall, 1 or 0"}[min(fields/2, 1)])
		case value >= maze.MaxSide:
			fault = l.errorAt(offset, "the maze is too large: the limit is %d cells a side", maze.MaxSide)
		case fields == 0:
			parsed.x = uint16(value)
		case fields == 1:
			parsed.y = uint16(value)
		default:
			parsed.walled |= maze.Sides(value) << (fields - 2)
		}
		fields++
	}
	if fault == nil && fields < 6 {
		fault = l.errorAt(len(l.text), "the line has %d fields, and needs x, y, north, east, south and west", fields)
	}
	parsed.number = int32(l.number)
	return parsed, l.isComment() || numbers < fields && numbers < 4, fault
}

func readNum(t *text) (*Map, error) {
	var lines []numLine
	width, height := 0, 0
	for l, ok := t.next(); ok; l, ok = t.next() {
		parsed, isProse, err := readNumLine(l)
		switch {
		case isProse:
			continue
		case err != nil:
			return nil, err
		case len(lines) == maze.MaxSide*maze.MaxSide:
			return nil, l.errorf("more lines than the largest maze has cells")
		}
		lines, width, height = append(lines, parsed), max(width, int(parsed.x)+1), max(height, int(parsed.y)+1)
	}
	if lines == nil {
		return nil, errors.New("no line has x, y, north, east, south and west")
	}
	byCell := make([]numLine, width*height)
	for _, l := range lines {
		earlier := &byCell[int(l.y)*width+int(l.x)]
		if earlier.number != 0 && earlier.walled != l.walled {
			return nil, line{number: int(l.number)}.errorf("cell %d,%d has other walls on line %d", l.x, l.y, earlier.number)
		}
		*earlier = l
	}
	if missing := slices.IndexFunc(byCell, func(l numLine) bool { return l.number == 0 }); missing >= 0 {
		return nil, fmt.Errorf("cell %d,%d of the %d×%d maze has no line", missing%width, missing/width, width, height)
	}
	m, err := fromCellWalls(width, height,
		func(c maze.Cell) maze.Sides { return byCell[c.Y*width+c.X].walled },
		func(c maze.Cell, err error) error {
			return line{number: int(byCell[c.Y*width+c.X].number)}.errorf("%w", err)
		})
	if err != nil {
		return nil, err
	}
	return mazeMap(m), nil
}

func writeNum(w io.Writer, m *Map) (err error) {
	var text []byte
	for x := 0; x < m.Maze.Width() && err == nil; x++ {
		for y := range m.Maze.Height() {
			c := maze.Cell{X: x, Y: y}
			s := byte(walledSides(m.Maze, c) | m.Maze.Border(c))
			text = strconv.AppendInt(append(strconv.AppendInt(text, int64(x), 10), ' '), int64(y), 10)
			text = append(text, ' ', '0'+s&1, ' ', '0'+s>>1&1, ' ', '0'+s>>2&1, ' ', '0'+s>>3, '\n')
		}
		_, err = w.Write(text)
		text = text[:0]
	}
	return err
}
