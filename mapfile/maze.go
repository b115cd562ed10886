package mapfile

import (
	"fmt"
	"io"

	"example.com/clew/grid"
	"example.com/clew/maze"
)

// GridPoint returns the cell of AsGrid's map that stands for a cell of the maze.
func GridPoint(m *maze.Maze, c maze.Cell) grid.Point { return grid.Pt(2*c.X+1, 2*(m.Height()-c.Y)-1) }

// MazeCell is the reverse. It reports false for a wall or a post.
func MazeCell(m *maze.Maze, p grid.Point) (maze.Cell, bool) {
	return maze.Cell{X: p.X / 2, Y: m.Height() - 1 - p.Y/2}, p.X%2 == 1 && p.Y%2 == 1
}

// AsGrid returns a grid map as it is, and turns a maze into one under the rule 4, with a cell for each
// cell, wall and post. Its goal is the maze's nearest, and its border is closed.
func (m *Map) AsGrid() *Map {
	walls := m.Maze
	if walls == nil {
		return m
	}
	cellFor := [...]grid.Cell{maze.Unknown: grid.Unknown, maze.Absent: grid.Free, maze.Present: grid.Blocked}
	g, _ := grid.FromRows(2*walls.Width()+1, 2*walls.Height()+1, func(y int, row []grid.Cell) { // no maze is too large
		for x := 0; x < walls.Width() && y > 0 && y < 2*walls.Height(); x++ {
			c, isCell := MazeCell(walls, grid.Pt(2*x+1, y))
			if !isCell {
				row[2*x+1] = cellFor[walls.Wall(c, maze.North)]
			} else if row[2*x+1] = grid.Free; x > 0 {
				row[2*x] = cellFor[walls.Wall(c, maze.West)]
			}
		}
	})
	g.SetRule(grid.Four)
	return &Map{
		Grid: g, Start: new(GridPoint(walls, walls.Start)), Goal: new(GridPoint(walls, soleGoal(walls))),
		Format: m.Format, Sources: m.Sources,
	}
}

// A mazeCapacity is what a maze format can hold.
type mazeCapacity struct {
	unknown, gaps, start, heading bool
	goals                         int // 0 if it is always the centre
}

func encodeMaze(name string, source *Map, format Format) (*Encoding, error) {
	m := source.Maze
	var write func(io.Writer, *Map) error
	var holds mazeCapacity
	switch format {
	case Drawing:
		write = func(w io.Writer, _ *Map) error { return writeDrawing(w, m, contestPitch, nil) }
		holds = mazeCapacity{unknown: true, gaps: true, start: !m.IsGoal(m.Start), heading: m.Heading == impliedHeading(m), goals: m.Size()}
	case Narrow:
		write = func(w io.Writer, _ *Map) error { return writeDrawing(w, m, narrowPitch, nil) }
		holds.gaps = true
	case Maz:
		if write = writeMaz; m.Width() != mazSide || m.Height() != mazSide {
			return nil, fmt.Errorf("%s: a binary .maz is 16×16, and this maze is %d×%d", name, m.Width(), m.Height())
		}
	case Num:
		write = writeNum
	default:
		write, holds = writeRP2040, mazeCapacity{gaps: true, start: true, heading: true, goals: 1}
	}
	return &Encoding{format, m.Width(), m.Height(), []File{{name, func(w io.Writer) error { return write(w, source) }}}, holds.losses(m)}, nil
}

func (c mazeCapacity) losses(m *maze.Maze) (list losses) {
	var unknown, gaps, offCentre bool
	for i := range m.Size() {
		cell := m.Cell(i)
		unknown, offCentre = unknown || m.Unseen(i) != 0, offCentre || m.GoalAt(i) != m.InCentre(cell)
		if border := m.Border(cell); border != 0 {
			gaps = gaps || border&^walledSides(m, cell) != 0
		}
	}
	list.note(unknown && !c.unknown, "unknown walls: they become walls")
	list.note(gaps && !c.gaps, "gaps in the border: they are closed")
	list.note(m.Start != maze.Cell{} && !c.start, "the start %d,%d: it becomes 0,0", m.Start.X, m.Start.Y)
	list.note((m.Heading != maze.North || c.gaps && impliedHeading(m) != maze.North) && !c.heading, "the heading, %v", m.Heading)
	list.note(offCentre && c.goals == 0, "the goal: it becomes the centre")
	list.note(c.goals == 1 && len(maze.Goals(m)) > 1, "several goal cells: the nearest is kept")
	return list
}
