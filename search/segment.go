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

// stepCost is that of a move to a neighbour.
func (g *Graph) stepCost(from, to grid.Point) float64 {
	return length(from, to) * float64(int(g.weight[g.index(from)])+int(g.weight[g.index(to)])) / 2
}

// mayPassCorner judges a line that has come into a cell exactly through its corner. Under no rule does it slip between two walls.
func (s *Searcher) mayPassCorner(into, step grid.Point) bool {
	one, other := s.open(grid.Pt(into.X-step.X, into.Y)), s.open(grid.Pt(into.X, into.Y-step.Y))
	return one && other || (one || other) && (s.graph.rule == grid.EightCut || s.graph.rule == grid.EightAny)
}
