package search

import (
	"math"

	"example.com/clew/grid"
	"example.com/clew/internal/names"
)

// A Heuristic estimates the cost from a cell to the goal, as if over open ground of weight 1.
type Heuristic uint8

// The heuristics, for a goal dx columns and dy rows away.
const (
	Tightest  Heuristic = iota // "default": the greatest that never overestimates, Manhattan under the rule 4 and else Octile
	Octile                     // "octile": min(dx, dy) diagonals, and the rest straight
	Euclidean                  // "euclidean": √(dx² + dy²)
	Manhattan                  // "manhattan": dx + dy
	Chebyshev                  // "chebyshev": max(dx, dy)
	Zero                       // "zero": 0
)

var heuristicNames = names.Of[Heuristic]("heuristic", "default", "octile", "euclidean", "manhattan", "chebyshev", "zero")

// String gives the heuristic's name.
func (h Heuristic) String() string { return heuristicNames.Name(h) }

// MarshalText gives the heuristic's name.
func (h Heuristic) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText reads a heuristic's name.
func (h *Heuristic) UnmarshalText(text []byte) error { return heuristicNames.Parse(h, text) }

func tightest(rule grid.Rule) Heuristic {
	if rule == grid.Four {
		return Manhattan
	}
	return Octile
}

// distance is the heuristic's value, in cell lengths.
func (h Heuristic) distance(dx, dy int, diagonal float64) float64 {
	long, short := float64(max(dx, dy)), float64(min(dx, dy))
	switch h {
	case Octile:
		return long + (diagonal-1)*short
	case Euclidean:
		return math.Sqrt(long*long + short*short)
	case Manhattan:
		return long + short
	case Chebyshev:
		return long
	default:
		return 0
	}
}

// estimate is distance as a cost, exact wherever the heuristic measures a path that could be walked.
func (h Heuristic) estimate(g *Graph, dx, dy int) cost {
	if h == Octile && g.rule != grid.Four {
		return 2 * g.metric.octile(dx, dy)
	}
	return cost(int64(h.distance(dx, dy, g.grid.Diagonal()) * float64(int64(2*g.metric.straight))))
}

// consistent reports whether no move lowers the weighted heuristic by more than the move costs.
func (h Heuristic) consistent(g *Graph, weight float64) bool {
	diagonal, lightest := g.grid.Diagonal(), float64(g.lightest)
	return weight*h.distance(1, 0, diagonal) <= lightest &&
		(g.rule == grid.Four || weight*h.distance(1, 1, diagonal) <= lightest*diagonal)
}
