package search

import (
	"iter"

	"example.com/clew/grid"
	"example.com/clew/internal/names"
)

// A Result is the answer to a Query.
type Result struct {
	Outcome Outcome
	// Path leads to the goal if one was found. Otherwise it is empty, or with Query.Closest leads as near as can be.
	Path Path
	Cost float64
	// Optimal reports whether this algorithm, heuristic, map and rule guarantee the cheapest path.
	Optimal bool
	// Expanded counts the times that a cell's neighbours were tried; Reached, the cells that joined the frontier.
	// Jump point search counts only jump points.
	Expanded, Reached int

	// Method names what ran: the algorithm or, for Auto and for Index without one, "jps" or "buckets".
	Method string
	// Heuristic and Rule are those in force. Heuristic is Zero for a search that has none.
	Heuristic Heuristic
	Rule      grid.Rule
}

// Found reports whether the path leads to a goal.
func (r Result) Found() bool { return r.Outcome == Found }

// An Outcome says that a path was found, or why none was.
type Outcome uint8

// The outcomes. A cell off the map is blocked, and so is one where the unit does not fit.
const (
	Unfinished   Outcome = iota // the search returned an error
	Found                       // the path leads to a goal
	StartBlocked                // the start is blocked
	GoalBlocked                 // every goal is blocked
	Separate                    // the start and the goals lie in separate regions
	CostLimit                   // no path was found within Query.MaxCost
	DepthLimit                  // no path was found within Query.MaxDepth
	WorkLimit                   // the search gave up at Query.MaxWork
)

var outcomeNames = names.Of[Outcome]("outcome",
	"unfinished", "found", "start-blocked", "goal-blocked", "separate-regions", "cost-limit", "depth-limit", "work-limit")

// String gives the outcome's name.
func (o Outcome) String() string { return outcomeNames.Name(o) }

// MarshalText gives the outcome's name.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// A Path is a list of waypoints: the start, each cell where the direction changes, and the end.
// Between two waypoints it runs straight: along a row, a column or a diagonal, unless the query was for any angle.
type Path []grid.Point

// Cells yields every cell that the path passes through, from the start to the end.
func (p Path) Cells() iter.Seq[grid.Point] {
	return func(yield func(grid.Point) bool) {
		if len(p) == 0 || !yield(p[0]) {
			return
		}
		for i := 1; i < len(p); i++ {
			for c := newCrossing(p[i-1], p[i]); c.advance(); {
				if !yield(c.at) {
					return
				}
			}
		}
	}
}

// Moves counts the moves from each of those cells to the next.
func (p Path) Moves() (moves int) {
	for range p.Cells() {
		moves++
	}
	return max(moves-1, 0)
}

// Length is the path's in cells, whatever their weights.
func (p Path) Length() (total float64) {
	for i := 1; i < len(p); i++ {
		total += length(p[i-1], p[i])
	}
	return total
}

// Extend returns the path continued to a point in line with its end. As with append, it may reuse the memory.
func (p Path) Extend(to grid.Point) Path {
	last := len(p) - 1
	switch {
	case last >= 0 && p[last] == to:
		return p
	case last >= 1 && heading(p[last-1], p[last]) == heading(p[last], to):
		p[last] = to
		return p
	}
	return append(p, to)
}

func heading(from, to grid.Point) grid.Point { return grid.Pt(sign(to.X-from.X), sign(to.Y-from.Y)) }
