package search

import (
	"math"

	"example.com/clew/grid"
)

// A crossing walks the cells that the straight line between two cells' middles passes through.
// Its time runs from 0 to end, in units that make every crossing of a cell's side whole.
type crossing struct {
	at             grid.Point
	step           grid.Point
	nextX, nextY   int
	everyX, everyY int
	time, end      int
	throughCorner  bool
}

func newCrossing(from, to grid.Point) crossing {
	dx, dy := abs(to.X-from.X), abs(to.Y-from.Y)
	c := crossing{at: from, step: heading(from, to), everyX: 2 * max(dy, 1), everyY: 2 * max(dx, 1), end: 2 * max(dx, 1) * max(dy, 1)}
	c.nextX, c.nextY = c.everyX/2, c.everyY/2
	if dx == 0 {
		c.nextX = c.end
	}
	if dy == 0 {
		c.nextY = c.end
	}
	return c
}

// advance moves into the next cell, and reports whether there is one.
func (c *crossing) advance() bool {
	if c.time = min(c.nextX, c.nextY, c.end); c.time == c.end {
		return false
	}
	c.throughCorner = c.nextX == c.nextY
	if c.nextX == c.time {
		c.at.X, c.nextX = c.at.X+c.step.X, c.nextX+c.everyX
	}
	if c.nextY == c.time {
		c.at.Y, c.nextY = c.at.Y+c.step.Y, c.nextY+c.everyY
	}
	return true
}

func length(from, to grid.Point) float64 {
	dx, dy := float64(to.X-from.X), float64(to.Y-from.Y)
	return math.Sqrt(dx*dx + dy*dy)
}

// segmentCost is the cost of a straight line: each cell's weight times the length that lies in it. For one move
// that is the move's cost. It is +Inf if the line is not open to the unit, and may be as soon as it passes a limit.
func (s *Searcher) segmentCost(from, to grid.Point, limit float64) float64 {
	g, c := s.graph, newCrossing(from, to)
	scale, sum := length(from, to)/float64(c.end), int64(0)
	most := int64(min(limit/scale, math.MaxInt64/2))
	for more := true; more; {
		cell, entered := g.index(c.at), c.time
		if !s.open(c.at) || sum > most || g.radius > 0 && !s.keepsClear(from, to, c.at) || c.throughCorner && !s.mayPassCorner(c.at, c.step) {
			return math.Inf(1)
		}
		more = c.advance()
		sum += int64(g.weight[cell]) * int64(c.time-entered)
	}
	return float64(sum) * scale
}

// mayPassCorner judges a line that has come into a cell exactly through its corner. Under no rule does it slip between two walls.
func (s *Searcher) mayPassCorner(into, step grid.Point) bool {
	one, other := s.open(grid.Pt(into.X-step.X, into.Y)), s.open(grid.Pt(into.X, into.Y-step.Y))
	return one && other || (one || other) && (s.graph.rule == grid.EightCut || s.graph.rule == grid.EightAny)
}

// keepsClear reports whether a line keeps the unit's radius from all that is near one of its cells.
func (s *Searcher) keepsClear(from, to, cell grid.Point) bool {
	g := s.graph
	// Between the middles of cells where the disc fits, it fits everywhere.
	if s.blockers.around(g, g.index(cell)) == 1<<grid.Directions-1 {
		return true
	}
	tooNear := func(p grid.Point) bool { return gap(from, to, p) < g.radius*(1-1e-9) }
	reach := g.disc.Reach() + 1
	for y := cell.Y - reach; y <= cell.Y+reach; y++ {
		for x := cell.X - reach; x <= cell.X+reach; x++ {
			if p := grid.Pt(x, y); (!g.grid.Contains(p) || g.weightOf[g.grid.At(p)] == 0) && tooNear(p) {
				return false
			}
		}
	}
	for _, p := range s.query.Blockers {
		if p != s.query.From && max(abs(p.X-cell.X), abs(p.Y-cell.Y)) <= reach && tooNear(p) {
			return false
		}
	}
	return true
}

// gap is the distance from a line to the square of a cell that it does not cross: that of a corner from the line, or of an end from the square.
func gap(from, to, cell grid.Point) float64 {
	x, y, dx, dy := float64(cell.X-from.X), float64(cell.Y-from.Y), float64(to.X-from.X), float64(to.Y-from.Y)
	fromEnd := func(x, y float64) float64 { return math.Hypot(max(math.Abs(x)-0.5, 0), max(math.Abs(y)-0.5, 0)) }
	least := min(fromEnd(x, y), fromEnd(x-dx, y-dy))
	for _, corner := range [...][2]float64{{x - 0.5, y - 0.5}, {x + 0.5, y - 0.5}, {x - 0.5, y + 0.5}, {x + 0.5, y + 0.5}} {
		if along := corner[0]*dx + corner[1]*dy; along > 0 && along < dx*dx+dy*dy {
			least = min(least, math.Abs(corner[0]*dy-corner[1]*dx)/length(from, to))
		}
	}
	return least
}
