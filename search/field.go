package search

import (
	"context"
	"math"
	"slices"

	"example.com/clew/grid"
)

// A Field holds the cost from every cell to the nearest of some goals, and the move that leads there.
// Any number of units can follow one field. It does not follow later edits of the grid.
type Field struct {
	graph  *Graph
	metric metric
	nodes  nodeTable
}

// Flood fills in the field of the query's goal or goals, reusing its memory. Of the rest of the query
// it heeds MaxCost, Blockers and Listener. Goals that are blocked are left out.
func (s *Searcher) Flood(ctx context.Context, q Query, field *Field) error {
	q.From = grid.Pt(-1, -1) // no blocker is the traveller's own
	if err := s.begin(ctx, q); err != nil {
		return err
	}
	defer s.end()
	s.goals.points = slices.DeleteFunc(s.askedGoals(s.goals.points[:0]), func(p grid.Point) bool { return !s.open(p) })
	if s.flood(s.goals.points...) == Unfinished {
		return ctx.Err()
	}
	stored := append(field.nodes.stored[:0], s.nodes.stored...)
	*field = Field{s.graph, s.graph.metric, nodeTable{stored, s.nodes.base}}
	return nil
}

func (f *Field) node(p grid.Point) (n node, reached bool) {
	if f.graph == nil || !f.graph.grid.Contains(p) {
		return 0, false
	}
	n = f.nodes.at(f.graph.index(p))
	return n, n.reached()
}

// Cost returns the cost of the best path from p to a goal, or +Inf if there is none.
func (f *Field) Cost(p grid.Point) float64 {
	n, reached := f.node(p)
	if !reached {
		return math.Inf(1)
	}
	return f.metric.float(n.costSoFar())
}

// Next returns the cell after p on that path. It reports false at a goal, and where there is no path.
func (f *Field) Next(p grid.Point) (grid.Point, bool) {
	n, reached := f.node(p)
	if !reached || n.costSoFar() == 0 {
		return p, false
	}
	return p.Step(n.arrival().Opposite()), true
}
