package mapfile

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"example.com/clew/maze"
)

// The columns from one post of a drawing to the next.
const (
	contestPitch = 4
	narrowPitch  = 3
)

func isPost(c byte) bool { return c == '+' || c == 'o' || c == 'O' }

// pitchOf returns the spacing of a line of posts and walls, or 0 if it is something else.
func pitchOf(l line) int {
	text := bytes.TrimLeft(l.text, " \t")
	if len(text) <= narrowPitch || !isPost(text[0]) || len(bytes.Trim(text, "+oO-. ")) > 0 {
		return 0
	}
	if pitch := 1 + bytes.IndexAny(text[1:], "+oO"); pitch == contestPitch || pitch == narrowPitch {
		return pitch
	}
	return 0
}

// resemblesPosts reports whether a line has many short runs of dashes, which no title or underline has.
func resemblesPosts(l line) bool {
	runs := bytes.FieldsFunc(l.text, func(c rune) bool { return c != '-' })
	return len(runs) >= 3 && !slices.ContainsFunc(runs, func(run []byte) bool { return len(run) < 2 || len(run) > 3 })
}

func drawingFormat(pitch int) Format {
	if pitch == narrowPitch {
		return Narrow
	}
	return Drawing
}

// A drawing is the lines of a maze from the top: posts, cells, posts and so on.
type drawing struct {
	lines        []line
	pitch, width int
	maze         *maze.Maze
	startLine    int
}

func readDrawing(t *text) (*Map, error) {
	var d drawing
	if err := d.gather(t); err != nil {
		return nil, err
	}
	height := len(d.lines) / 2
	d.maze = maze.New(d.width, height, maze.Absent)
	indent := indentOf(d.lines[len(d.lines)-1]) // the first line's is often trimmed off
	for i, l := range d.lines {
		var err error
		if y := height - 1 - i/2; i%2 == 1 {
			err = d.readCells(l, indent, y)
		} else {
			err = d.readPosts(l, y)
		}
		if err != nil {
			return nil, err
		}
	}
	d.maze.Heading = impliedHeading(d.maze)
	return mazeMap(d.maze), nil
}

// impliedHeading is inward for a start at a gap in the border, and else north.
func impliedHeading(m *maze.Maze) maze.Heading {
	if gaps := m.Border(m.Start) &^ walledSides(m, m.Start); gaps != 0 {
		return gaps.First().Back()
	}
	return maze.North
}

// mazeMap gives a maze with no goal the centre.
func mazeMap(m *maze.Maze) *Map {
	if maze.Goals(m) == nil {
		m.GoalInCentre()
	}
	return &Map{Maze: m}
}

// isSolid reports whether a long line of posts has no gap, as where one maze ends and another begins.
func isSolid(l line) bool {
	return len(l.text) > 2*contestPitch+1 && !bytes.Contains(l.text[indentOf(l):], []byte(" "))
}

func indentOf(l line) int { return len(l.text) - len(bytes.TrimLeft(l.text, " \t")) }

// gather collects the drawing's lines from among any prose.
func (d *drawing) gather(t *text) error {
	ended := false
	for l, ok := t.next(); ok; l, ok = t.next() {
		l.text = bytes.ReplaceAll(l.text, []byte("\u00a0"), []byte(" "))
		first, count := l.text[min(indentOf(l), len(l.text)-1)], len(d.lines)
		isPosts := pitchOf(l) != 0 || count > 0 && isPost(first) && bytes.Contains(l.text, []byte("--"))
		isCells := !isPosts && (first == '|' || len(bytes.Trim(l.text, "|.*SGsg ")) == 0)
		switch {
		case pitchOf(l) == 0 && (count == 0 || !isPosts) && resemblesPosts(l):
			return l.errorAt(indentOf(l), "not a line of posts: they are + or o, 3 or 4 columns apart, with dashes or spaces between")
		case count == 0 && isPosts:
			d.pitch = pitchOf(l)
			d.width = (len(l.text) - indentOf(l)) / d.pitch
		case count == 0 && first == '|':
			return l.errorf("a row of cells with no line of posts above it")
		case count == 0:
			continue
		case !isPosts && !isCells && count%2 == 1:
			ended = true
			continue
		case ended:
			return l.errorf("the drawing broke off after line %d, and goes on here: a file holds one maze, with nothing between its lines", d.lines[count-1].number)
		case isPosts && count%2 == 1 && l.number >= d.lines[count-1].number+2 && (!isSolid(l) || !isSolid(d.lines[count-1])):
			d.lines = append(d.lines, line{number: l.number - 1}) // a row with no upright wall is blank
		case isPosts != (count%2 == 0):
			return l.errorf("lines of posts and rows of cells must take turns, and a file holds one maze")
		}
		if d.width > maze.MaxSide || count > 2*maze.MaxSide {
			return l.errorf("the maze is too large: the limit is %d cells a side", maze.MaxSide)
		}
		d.lines = append(d.lines, l)
	}
	switch count := len(d.lines); {
	case count == 0:
		return errors.New("no maze is drawn here: a drawing begins with a line such as o---o---o")
	case count == 1 || count%2 == 0:
		return line{number: d.lines[count-1].number + 1}.errorf("the drawing is cut short: it must end with a line of posts")
	}
	return nil
}

// readPosts reads the walls to the north of row y, which for the last line is -1.
func (d *drawing) readPosts(l line, y int) error {
	indent := indentOf(l)
	text := l.text[indent:]
	for x := 0; x <= d.width; x++ {
		at := x * d.pitch
		switch {
		case at >= len(text) || x == d.width && at+1 < len(text):
			return l.errorAt(indent+at+1, "a ragged line: it must have %d posts, as line %d does", d.width+1, d.lines[0].number)
		case !isPost(text[at]):
			return l.errorAt(indent+at, "expected a post, + or o: they stand %d columns apart", d.pitch)
		case x == d.width || at+d.pitch >= len(text):
			continue
		}
		var wall maze.Wall
		switch drawn := text[at+1 : at+d.pitch]; {
		case len(bytes.Trim(drawn, "-")) == 0:
			wall = maze.Present
		case len(bytes.Trim(drawn, " ")) == 0:
			wall = maze.Absent
		case len(bytes.Trim(drawn, " .")) > 0:
			return l.errorAt(indent+at+1, "%q is not a wall: it is all dashes, all spaces, or a dot if unknown", drawn)
		}
		if y < 0 {
			d.maze.SetWall(maze.Cell{X: x}, maze.South, wall)
		} else {
			d.maze.SetWall(maze.Cell{X: x, Y: y}, maze.North, wall)
		}
	}
	return nil
}

func (d *drawing) readCells(l line, indent, y int) error {
	d.maze.SetWall(maze.Cell{Y: y}, maze.West, maze.Absent)
	d.maze.SetWall(maze.Cell{X: d.width - 1, Y: y}, maze.East, maze.Absent)
	for offset, c := range l.text {
		at := offset - indent
		if c == ' ' || c == '\t' && at < 0 {
			continue
		}
		cell, side, onWall := maze.Cell{X: at / d.pitch, Y: y}, maze.West, at%d.pitch == 0
		if cell.X == d.width {
			cell.X, side = d.width-1, maze.East
		}
		switch {
		case c == '\t':
			return l.errorAt(offset, "a tab, whose width is unknown: draw with spaces")
		case at > d.width*d.pitch:
			return l.errorAt(offset, "a ragged row: it goes past the last post")
		case at < 0 || c == '|' && !onWall:
			return l.errorAt(offset, "the wall is not in line with the posts")
		case c == '|':
			d.maze.SetWall(cell, side, maze.Present)
		case c == '.' && onWall:
			d.maze.SetWall(cell, side, maze.Unknown)
		case onWall:
			return l.errorAt(offset, "expected a wall: |, a space, or a dot if unknown")
		case c == 'G' || c == 'g':
			d.maze.SetGoal(cell, true)
		case (c == 'S' || c == 's') && d.startLine != 0:
			return l.errorAt(offset, "a second start: the first is on line %d", d.startLine)
		case c == 'S' || c == 's':
			d.maze.Start, d.startLine = cell, l.number
		case c != '*' && c != '.':
			return l.errorAt(offset, "a cell may hold only S, G, or * for a route")
		}
	}
	return nil
}

// DrawMaze returns a contest drawing of a maze, with a * in each cell of a route.
func DrawMaze(m *maze.Maze, route []maze.Cell) string {
	var text strings.Builder
	_ = writeDrawing(&text, m, contestPitch, route) // a Builder cannot fail
	return text.String()
}

func writeDrawing(w io.Writer, m *maze.Maze, pitch int, route []maze.Cell) (err error) {
	// The symbols are in the order unknown, absent, present.
	indent, post, flat, upright := "", byte('o'), [...]string{" . ", "   ", "---"}, ". |"
	if pitch == narrowPitch {
		indent, post, flat, upright = " ", '+', [...]string{"--", "  ", "--"}, "| |"
	}
	onRoute := map[maze.Cell]bool{}
	for _, c := range route {
		onRoute[c] = true
	}
	var text []byte
	posts := func(y int, side maze.Heading) {
		text = append(text, indent...)
		for x := range m.Width() {
			text = append(append(text, post), flat[m.Wall(maze.Cell{X: x, Y: y}, side)]...)
		}
		text = append(text, post, '\n')
	}
	for y := m.Height() - 1; y >= 0 && err == nil; y-- {
		posts(y, maze.North)
		text = append(text, indent...)
		for x := range m.Width() {
			c := maze.Cell{X: x, Y: y}
			text = append(append(text, upright[m.Wall(c, maze.West)]), flat[maze.Absent]...)
			switch mark := &text[len(text)-2]; {
			case pitch == narrowPitch:
			case m.IsGoal(c):
				*mark = 'G'
			case c == m.Start:
				*mark = 'S'
			case onRoute[c]:
				*mark = '*'
			}
		}
		if text = append(text, upright[m.Wall(maze.Cell{X: m.Width() - 1, Y: y}, maze.East)], '\n'); y == 0 {
			posts(y, maze.South)
		}
		_, err = w.Write(text)
		text = text[:0]
	}
	return err
}
