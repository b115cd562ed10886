package search

import (
	"math"
	"slices"

	"example.com/clew/grid"
)

// A tether is a cell's last stretch: the cell where that begins, and the cost to its end.
type tether struct {
	parent place
	cost   float64
}

// theta is A* in which a cell's parent may be any cell in sight. A cell waits with a guess at its cost, and
// when it is expanded takes the best of its expanded neighbours and their parents: one or two lines, not eight.
// It is not always optimal. Unless within is nil, it keeps to the cells for which that is true.
//
// Nash, Koenig and Tovey, Lazy Theta*, 2010.
func (s *Searcher) theta(within func(cell int) bool) Outcome {
	g, start, failure := s.graph, s.query.From, Separate
	if s.tethers == nil {
		s.tethers = make([]tether, g.size())
	}
	s.restart()
	s.dearest = 0 // nodes hold only whether they are reached and closed
	s.calendar.heap.reset(s)
	s.tether(start, tether{placeOf(start), 0})
	for next, ok := s.calendar.heap.pop(); ok; next, ok = s.calendar.heap.pop() {
		at := next.point()
		cell := g.index(at)
		if s.nodes.at(cell).closed() {
			continue
		}
		here := s.tethers[cell]
		if guess := here.cost; at != start {
			if here = s.bestTether(at); here.cost > guess+slack {
				s.tether(at, here) // it waits again, as its true cost deserves
				continue
			}
			s.tethers[cell] = here
		}
		if here.cost > g.metric.float(s.limit) {
			failure, s.tethers[cell].cost = CostLimit, math.Inf(1) // a cheaper way may yet be found
			continue
		}
		if s.goals.has(at) {
			return s.followTethers(at)
		}
		s.nodes.close(cell)
		if s.result.Expanded++; s.cancelled(s.result.Expanded) {
			return Unfinished
		}
		s.tell(Expand, at, here)
		for moves := s.tautMoves(at); moves != 0; moves = moves.Rest() {
			d := moves.First()
			to, neighbour := at.Step(d), cell+g.offset[d]
			guess := tether{next, here.cost + g.stepCost(at, to)}
			if from := here.parent.point(); g.uniform() {
				guess = tether{here.parent, s.tethers[g.index(from)].cost + length(from, to)*float64(g.lightest)}
			}
			if known := s.nodes.at(neighbour); !known.reached() && (within == nil || within(neighbour)) || known.reached() && !known.closed() && guess.cost < s.tethers[neighbour].cost {
				s.tether(to, guess)
			}
		}
	}
	return failure
}

// tautMoves are a cell's moves, but for any that would slip between two walls.
func (s *Searcher) tautMoves(at grid.Point) grid.DirectionSet {
	if cell := s.graph.index(at); s.graph.rule == grid.EightAny {
		return grid.EightCut.Moves(s.blockers.around(s.graph, cell))
	}
	return s.moves(s.graph.index(at))
}

// tether puts a cell on the frontier.
func (s *Searcher) tether(at grid.Point, t tether) {
	cell := s.graph.index(at)
	old := s.nodes.at(cell)
	s.nodes.set(cell, newNode(0, 0))
	s.tethers[cell], s.result.Reached = t, s.result.Reached+old.fresh()
	s.calendar.heap.push(placeOf(at), math.Float64bits(t.cost+s.crowFlight(at))) // these bits order as the number does
	s.tell(joining(old), at, t)
}

func (s *Searcher) crowFlight(at grid.Point) float64 {
	if s.goals.test != nil {
		return 0
	}
	least := math.Inf(1)
	for _, goal := range s.goals.points {
		least = min(least, length(at, goal))
	}
	return least * float64(s.graph.lightest)
}

func (s *Searcher) tell(kind EventKind, at grid.Point, t tether) {
	if s.query.Listener != nil {
		h := s.crowFlight(at)
		s.query.Listener(Event{Kind: kind, Cell: at, Parent: t.parent.point(), G: t.cost, H: h, F: t.cost + h})
	}
}

// bestTether tries the neighbours and their parents. Only if the most hopeful is out of sight does it look further round.
func (s *Searcher) bestTether(at grid.Point) tether {
	s.hopes = s.hopes[:0]
	for moves := s.tautMoves(at); moves != 0; moves = moves.Rest() {
		s.hopeFrom(at.Step(moves.First()), at)
	}
	best, tried := s.tryHopes(at, tether{cost: math.Inf(1)})
	if tried == 1 {
		return best
	}
	const reach = 2
	for y := at.Y - reach; y <= at.Y+reach; y++ {
		for x := at.X - reach; x <= at.X+reach; x++ {
			if p := grid.Pt(x, y); s.graph.grid.Contains(p) {
				s.hopeFrom(p, at)
			}
		}
	}
	best, _ = s.tryHopes(at, best)
	return best
}

// hopeFrom lists an expanded cell and its parent, each with the least that a way by it could cost.
func (s *Searcher) hopeFrom(from, to grid.Point) {
	g := s.graph
	if known := s.nodes.at(g.index(from)); !known.reached() || !known.closed() {
		return
	}
	for range 2 {
		t, parent := s.tethers[g.index(from)], placeOf(from)
		if !slices.ContainsFunc(s.hopes, func(hope tether) bool { return hope.parent == parent }) {
			s.hopes = append(s.hopes, tether{parent, t.cost + length(from, to)*float64(g.lightest)})
		}
		from = t.parent.point()
	}
}

// tryHopes takes them in order until none could beat the best, and returns that and how many it tried.
func (s *Searcher) tryHopes(at grid.Point, best tether) (_ tether, tried int) {
	for ; ; tried++ {
		least := &s.hopes[0]
		for i := range s.hopes {
			if s.hopes[i].cost < least.cost+slack { // of equals, a parent comes after its child
				least = &s.hopes[i]
			}
		}
		if least.cost >= best.cost-slack {
			return best, tried
		}
		from := least.parent.point()
		before := s.tethers[s.graph.index(from)].cost
		if cost := before + s.segmentCost(from, at, best.cost-before); cost < best.cost-slack {
			best = tether{least.parent, cost}
		}
		least.cost = math.Inf(1)
	}
}

// slack is less than any real difference of cost, and more than rounding.
const slack = 1e-7

func (s *Searcher) followTethers(end grid.Point) Outcome {
	path := append(s.result.Path[:0], end)
	for at := end; at != s.query.From; path = append(path, at) {
		at = s.tethers[s.graph.index(at)].parent.point()
	}
	slices.Reverse(path)
	s.result.Path, s.result.Cost = path, s.tethers[s.graph.index(end)].cost
	return Found
}
