package search

import (
	"cmp"

	"example.com/clew/grid"
)

// A frame is one cell on the trail of a depth-first descent.
type frame struct {
	costSoFar cost
	at        place
	untried   grid.DirectionSet
}

// deepen is depth-limited search and, by repeating it with limits 0, 1, 2..., iterative deepening,
// which finds a path of the fewest moves. Reached is that of the last round; Expanded adds up all rounds.
//
// Korf, Depth-first iterative-deepening: an optimal admissible tree search, 1985.
func (s *Searcher) deepen() Outcome {
	if s.query.Algorithm == DepthLimited {
		return s.descend(s.query.MaxDepth)
	}
	for depth := 0; ; depth++ {
		if s.query.Listener != nil {
			s.query.Listener(Event{Kind: Deepen, Cell: s.query.From, Parent: s.query.From, F: float64(depth)})
		}
		if outcome := s.descend(depth); outcome != DepthLimit || depth > 0 && depth == s.query.MaxDepth {
			return outcome
		}
	}
}

// descend goes depth first, at most maxDepth moves deep. It enters a cell again only by fewer moves
// than before, which misses nothing and avoids the exponential work of trying every way there.
// Its nodes hold depths in place of costs.
func (s *Searcher) descend(maxDepth int) Outcome {
	s.restart()
	s.dearest, s.result.Reached, s.trail = cost(min(maxDepth, s.graph.size())), 0, s.trail[:0]
	maxWork := cmp.Or(s.query.MaxWork, DefaultMaxWork)
	failure, cutOff := Separate, 0 // cutOff counts the cells that were reached only at the limit

	for at, arrival, costSoFar := s.query.From, grid.North, cost(0); ; {
		cell, depth := s.graph.index(at), len(s.trail)
		old, entered := s.nodes.at(cell), newNode(cost(depth), arrival)
		switch {
		case !entered.beats(old):
		case costSoFar > s.limit:
			failure = CostLimit
		default:
			s.nodes.set(cell, entered)
			s.result.Reached += old.fresh()
			if s.query.Listener != nil {
				s.report(joining(old), at, arrival, costSoFar, 0, costSoFar)
			}
			if old.costSoFar() == cost(maxDepth) {
				cutOff--
			}
			switch {
			case s.goals.has(at):
				return s.arrive(at)
			case depth == maxDepth:
				cutOff++
			case s.result.Expanded == maxWork:
				return WorkLimit
			default:
				if s.result.Expanded++; s.cancelled(s.result.Expanded) {
					return Unfinished
				}
				if s.query.Listener != nil {
					s.report(Expand, at, arrival, costSoFar, 0, costSoFar)
				}
				s.trail = append(s.trail, frame{costSoFar, placeOf(at), s.moves(cell)})
			}
		}

		var ok bool
		if at, arrival, costSoFar, ok = s.nextOnTrail(); !ok {
			break
		}
	}
	if cutOff > 0 {
		return DepthLimit
	}
	return failure
}

// nextOnTrail backs up to the last cell with an untried move, and makes that move.
func (s *Searcher) nextOnTrail() (to grid.Point, d grid.Direction, costSoFar cost, ok bool) {
	for ; len(s.trail) > 0; s.trail = s.trail[:len(s.trail)-1] {
		if top := &s.trail[len(s.trail)-1]; top.untried != 0 {
			d, top.untried = top.untried.First(), top.untried.Rest()
			from := top.at.point()
			return from.Step(d), d, top.costSoFar + s.graph.moveCost(s.graph.index(from), d), true
		}
	}
	return to, d, 0, false
}
