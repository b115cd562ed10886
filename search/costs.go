package search

import (
	"context"
	"math"

	"example.com/clew/grid"
	"example.com/clew/internal/parallel"
)

// Cost returns the cost of the best path between two cells, or +Inf if there is none. It uses the graph's index, if that is up to date.
func (s *Searcher) Cost(from, to grid.Point) float64 {
	var cost [1]float64
	_ = s.costs(context.Background(), from, []grid.Point{to}, cost[:]) // it cannot be cancelled
	return cost[0]
}

// Costs returns the table of Searcher.Cost from each of some cells to each of some others, worked out on all cores. The only error is that of ctx.
func (g *Graph) Costs(ctx context.Context, from, to []grid.Point) ([][]float64, error) {
	table, searchers := make([][]float64, len(from)), make([]*Searcher, parallel.Workers())
	err := parallel.For(ctx, len(searchers), len(from), func(worker, row int) {
		if searchers[worker] == nil {
			searchers[worker] = g.NewSearcher()
		}
		table[row] = make([]float64, len(to))
		_ = searchers[worker].costs(ctx, from[row], to, table[row]) // For reports it
	})
	if err != nil {
		return nil, ctx.Err()
	}
	return table, nil
}

// mostSearches is how many goals are quicker to search for one by one than with one flood.
const mostSearches = 8

func (s *Searcher) costs(ctx context.Context, from grid.Point, goals []grid.Point, costs []float64) error {
	g := s.graph
	g.catchUp()
	x := g.currentIndex()
	switch {
	case !g.passable(from):
	case x != nil:
		s.lookUp.from(x, x.exits.of(g, from), from, leastReach(from, goals))
	case len(goals) > mostSearches:
		if err := s.Flood(ctx, Query{To: from}, &s.field); err != nil {
			return err
		}
	}
	for i, to := range goals {
		switch costs[i] = math.Inf(1); {
		case !g.passable(from) || !g.passable(to):
		case x != nil:
			if distance, _, _, found := s.lookUp.measure(x, g, from, to); found {
				costs[i] = g.metric.float(g.costOf(distance))
			}
		case len(goals) > mostSearches:
			costs[i] = s.field.Cost(to)
		default:
			if err := s.Search(ctx, Query{From: from, To: to}, &s.spare); err != nil {
				return err
			} else if s.spare.Found() {
				costs[i] = s.spare.Cost
			}
		}
	}
	return nil
}

func leastReach(from grid.Point, goals []grid.Point) exit {
	if len(goals) == 1 {
		return reachOf(hubDistance(from, goals[0]))
	}
	return 0
}
