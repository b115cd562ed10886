// Package job holds each thing that clew can be asked to do: a request, its checks and its result.
// Requests carry what users type, and results marshal to the JSON that they read.
package job

import (
	"errors"
	"fmt"
	"strconv"

	"example.com/clew/grid"
	"example.com/clew/mapfile"
	"example.com/clew/search"
)

// Progress is told how many of a job's parts are done. It may be nil.
type Progress func(done, total int)

func (p Progress) report(done, total int) {
	if p != nil {
		p(done, total)
	}
}

// Movement overrides how a map says that moves are made.
type Movement struct {
	Moves    *grid.Rule
	Diagonal *float64
}

// Apply changes the map.
func (m Movement) Apply(to *mapfile.Map) error {
	if to.Maze != nil {
		if m.Diagonal != nil || m.Moves != nil && *m.Moves != grid.Four {
			return errors.New("a wall maze has no diagonal moves: clew convert turns it into a grid map")
		}
		return nil
	}
	if m.Moves != nil {
		to.Grid.SetRule(*m.Moves)
	}
	if m.Diagonal != nil {
		return to.Grid.SetDiagonal(*m.Diagonal)
	}
	return nil
}

// A Cell is [x,y] in JSON.
type Cell [2]int

func cellOf(p grid.Point) Cell { return Cell{p.X, p.Y} }

func (c Cell) point() grid.Point { return grid.Pt(c[0], c[1]) }

func optionalCell(p *grid.Point) *Cell {
	if p == nil {
		return nil
	}
	return new(cellOf(*p))
}

// cellsOf never returns nil, which would be null in JSON.
func cellsOf(points []grid.Point) []Cell {
	cells := make([]Cell, len(points))
	for i, p := range points {
		cells[i] = cellOf(p)
	}
	return cells
}

// Waypoints gives the ends of a walk, and the cells where it turns.
func Waypoints(walk []grid.Point) []Cell {
	var path search.Path
	for _, p := range walk {
		path = path.Extend(p)
	}
	return cellsOf(path)
}

func (c Cell) String() string { return strconv.Itoa(c[0]) + "," + strconv.Itoa(c[1]) }

// flagError says which part of a request is wrong.
func flagError(flag string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("--%s: %w", flag, err)
}

// Plural gives a count with its noun.
func Plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}
