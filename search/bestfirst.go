package search

import "example.com/clew/grid"

// bestFirst is breadth-first, depth-first, uniform-cost, greedy and A* search. They differ only in the
// frontier's order, and in whether a cheaper way to a cell that waits there replaces the first one.
//
// Russell and Norvig, Artificial Intelligence: A Modern Approach, chapter 3.
func (s *Searcher) bestFirst(frontier frontier) Outcome {
	graph, start := s.graph, s.query.From
	keepsCheapest := s.query.Algorithm == Dijkstra || s.query.Algorithm == AStar
	failure, dearest := Separate, cost(0)
	s.restart()
	defer func() { s.dearest = dearest }()

	frontier.reset(s)
	s.join(frontier, start, newNode(0, 0))
	for {
		next, ok := frontier.pop()
		if !ok {
			return failure
		}
		at := next.point()
		cell := graph.index(at)
		current := s.nodes.at(cell)
		if current.closed() {
			continue // a dearer entry for a cell that joined twice
		}
		if s.goals.has(at) {
			return s.arrive(at)
		}

		s.nodes.close(cell)
		if s.result.Expanded++; s.cancelled(s.result.Expanded) {
			return Unfinished
		}
		if s.query.Listener != nil {
			h, f := s.rank(at, current.costSoFar())
			s.report(Expand, at, current.arrival(), current.costSoFar(), h, f)
		}
		for moves := s.moves(cell); moves != 0; moves = moves.Rest() {
			d := moves.First()
			costSoFar := current.costSoFar() + graph.moveCost(cell, d)
			offer, known := newNode(costSoFar, d), s.nodes.at(cell+graph.offset[d])
			switch {
			case known.reached() && (!keepsCheapest || !offer.beats(known) || known.closed()):
			case costSoFar > s.limit:
				failure = CostLimit
			default:
				dearest = max(dearest, costSoFar)
				s.join(frontier, at.Step(d), offer)
			}
		}
	}
}

// join puts a cell on the frontier.
func (s *Searcher) join(frontier frontier, at grid.Point, n node) {
	cell := s.graph.index(at)
	old := s.nodes.at(cell)
	s.nodes.set(cell, n)
	s.result.Reached += old.fresh()
	h, f := s.rank(at, n.costSoFar())
	frontier.push(placeOf(at), f)
	if s.query.Listener != nil {
		s.report(joining(old), at, n.arrival(), n.costSoFar(), h, f)
	}
}

// rank returns a cell's estimate h and its priority f.
func (s *Searcher) rank(at grid.Point, g cost) (h, f cost) {
	if s.result.Heuristic != Zero {
		h = costCeiling
		for _, goal := range s.goals.points {
			h = min(h, s.result.Heuristic.estimate(s.graph, abs(goal.X-at.X), abs(goal.Y-at.Y)))
		}
	}
	if s.query.Algorithm == Greedy {
		return h, h
	}
	return h, g + cost(int64(s.query.Weight*float64(int64(h))))
}
