package mapfile

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"math"

	"example.com/clew/grid"
	"example.com/clew/internal/safefile"
)

// WriteOptions choose how a map is saved. The zero value goes by the file's extension.
type WriteOptions struct {
	Format  Format
	ROSMode ROSMode
	// Files, unless nil, is where Encode looks for names that are taken, in place of the disk.
	Files fs.FS
}

// A File is one of the files that make up a saved map.
type File struct {
	Name  string
	Write func(io.Writer) error
}

// An Encoding is a map ready to be saved.
type Encoding struct {
	Format        Format
	Width, Height int
	Files         []File
	// Losses says what the format cannot hold, and what becomes of it.
	Losses []string
}

// WriteFile saves a map, and returns what it wrote. No file is replaced until all of them are whole.
func WriteFile(ctx context.Context, name string, m *Map, options WriteOptions) (*Encoding, error) {
	encoding, err := Encode(name, m, options)
	if err != nil {
		return nil, err
	}
	files := make([]safefile.File, len(encoding.Files))
	for i, file := range encoding.Files {
		files[i] = safefile.File(file)
	}
	if err := safefile.WriteAll(ctx, files...); err != nil {
		return nil, err
	}
	return encoding, nil
}

// Encode prepares to save a map under a name, without writing anything.
func Encode(name string, m *Map, options WriteOptions) (e *Encoding, err error) {
	e = &Encoding{Format: options.Format}
	if e.Format == Detect {
		if e.Format, err = formatFor(name, m.Maze != nil); err != nil {
			return nil, err
		}
	}
	switch {
	case e.Format.IsMaze() && m.Maze == nil:
		return nil, fmt.Errorf("%s: the format %v holds wall mazes, and this is a grid map", name, e.Format)
	case e.Format.IsMaze():
		return encodeMaze(name, m, e.Format)
	case m.Maze != nil:
		e.Losses = mazeCapacity{unknown: true, start: true, goals: 1}.losses(m.Maze)
		m = m.AsGrid()
	}
	e.Width, e.Height = m.Grid.Width(), m.Grid.Height()
	census := m.Grid.Census()
	holds := capacity{heaviest: grid.Free}
	single := func(write func(io.Writer, *Map) error) []File {
		return []File{{name, func(w io.Writer) error { return write(w, m) }}}
	}
	switch e.Format {
	case Clew:
		e.Files = single(writeClew)
		return e, nil
	case Digits:
		e.Files, holds = single(writeDigits), capacity{heaviest: 9, marks: true, rule: grid.EightAny}
	case MovingAI:
		e.Files = single(writeMovingAI)
	case Picture:
		e.Files = single(func(w io.Writer, m *Map) error { return writePicture(w, name, m.Grid) })
		holds.unknown = !isJPEG(name)
	case ROS:
		mode := options.ROSMode
		if _, heaviest := census.Weights(); mode == FittingMode && heaviest > grid.Free {
			mode = Raw
		} else if mode == FittingMode {
			mode = Trinary
		}
		e.Files, holds.unknown, holds.frame = encodeROS(name, m, mode, folder{options.Files}), true, true
		if mode != Trinary {
			holds.heaviest = 100
		}
	default:
		return nil, fmt.Errorf("%s: clew does not write the format %v", name, e.Format)
	}
	e.Losses = append(e.Losses, holds.losses(m, census)...)
	return e, nil
}

// A capacity is what a format can hold.
type capacity struct {
	heaviest              grid.Cell
	unknown, marks, frame bool
	rule                  grid.Rule
}

type losses []string

func (l *losses) note(lost bool, format string, args ...any) {
	if lost {
		*l = append(*l, fmt.Sprintf(format, args...))
	}
}

func (c capacity) losses(m *Map, census *grid.Census) (list losses) {
	g, note := m.Grid, list.note
	_, heaviest := census.Weights()
	note(heaviest > c.heaviest, "weights above %d: they become %[1]d", c.heaviest)
	note(census[grid.Unknown] > 0 && !c.unknown, "unknown cells: all %d become blocked", census[grid.Unknown])
	for i, p := range []*grid.Point{m.Start, m.Goal} {
		if name := [...]string{"start", "goal"}[i]; p != nil {
			kept := c.marks && g.At(*p).Passable() && (p == m.Start || m.Start == nil || *p != *m.Start)
			note(!kept, "the %s, %v", name, p)
			note(kept && g.At(*p) != grid.Free, "the weight under the %s: it becomes 1", name)
		}
	}
	note(g.Rule() != c.rule, "the move rule %v: it becomes %v", g.Rule(), c.rule)
	note(g.Diagonal() != math.Sqrt2, "the diagonal's length %v: it becomes √2", g.Diagonal())
	note(m.Frame != grid.Frame{} && !c.frame, "the resolution and the origin")
	note(m.Frame.Resolution == 0 && c.frame, "a map with no resolution: its cells become %v m", defaultResolution)
	note(m.Background != "", "the background picture %s", m.Background)
	return list
}
