package search

import "example.com/clew/grid"

// bucketAStar is Auto's method for weights, blockers and many goals: A* with a rough queue.
// A cell that was expanded too early is expanded again, and the search goes on
// until nothing in the queue can beat the best goal, so the path is still optimal.
func (s *Searcher) bucketAStar() Outcome {
	end, outcome := s.spread(s.graph.metric.times(2*s.graph.lightest), s.query.From)
	if outcome == Found {
		s.arrive(end)
	}
	return outcome
}

// flood finds the cost from the nearest source to every cell within the limit.
func (s *Searcher) flood(sources ...grid.Point) Outcome {
	_, outcome := s.spread(metric{}, sources...)
	return outcome
}

// spread searches out from the sources. Its estimate is the octile distance to the box around
// the goals, at the given cost a move. With a zero metric it ignores the goals.
func (s *Searcher) spread(perMove metric, sources ...grid.Point) (end grid.Point, outcome Outcome) {
	s.restart()
	g, nodes, queue, goals := s.graph, s.nodes, &s.buckets, &s.goals
	seeking, listening := perMove != metric{}, s.query.Listener != nil
	fresh := &freshMoves(g.rule).weighted
	bound, outcome := s.limit+1, Separate // only what is cheaper than bound is of use
	var lengths [grid.Directions]cost
	for d := range grid.Directions {
		lengths[d] = g.metric.length(d)
	}

	lowest := perMove.octile(goals.gap(s.query.From))
	queue.reset(g.lightest*g.metric.straight, lowest, 2*g.dearestMove())
	defer func() { s.dearest = queue.floor() + 2*g.dearestMove() }()
	for _, p := range sources {
		s.result.Reached += nodes.at(g.index(p)).fresh()
		nodes.set(g.index(p), 0)
		queue.push(placeOf(p), lowest)
		if listening {
			s.reportFrom(Reach, p, p, 0, lowest, lowest)
		}
	}

	for {
		next, ok := queue.pop()
		if !ok || outcome == Found && queue.floor() >= bound {
			return end, outcome
		}
		at := next.point()
		cell := g.index(at)
		current := nodes.at(cell)
		if current.closed() {
			continue
		}
		nodes.close(cell)
		costSoFar := current.costSoFar()
		if seeking && costSoFar < bound && goals.has(at) {
			end, outcome, bound = at, Found, costSoFar
			continue
		}
		if outcome == Found && costSoFar+perMove.octile(goals.gap(at)) >= bound {
			continue
		}
		if s.result.Expanded++; s.cancelled(s.result.Expanded) {
			return end, Unfinished
		}
		if listening {
			s.reportSpread(Expand, at, current, perMove)
		}

		around := s.blockers.around(g, cell)
		moves := fresh[current.arrival()][around]
		if costSoFar == 0 {
			moves = g.moves[around]
		}
		weight := cost(g.weight[cell])
		for ; moves != 0; moves = moves.Rest() {
			d := moves.First()
			neighbour := cell + g.offset[d]
			offer := newNode(costSoFar+lengths[d]*(weight+cost(g.weight[neighbour])), d)
			old := nodes.at(neighbour)
			if !offer.beats(old) {
				continue
			}
			to := at.Step(d)
			f := offer.costSoFar() + perMove.octile(goals.gap(to))
			if f >= bound {
				if outcome == Separate {
					outcome = CostLimit
				}
				continue
			}
			nodes.set(neighbour, offer)
			s.result.Reached += old.fresh()
			queue.push(placeOf(to), f)
			if listening {
				s.reportSpread(joining(old), to, offer, perMove)
			}
		}
	}
}

func (s *Searcher) reportSpread(kind EventKind, at grid.Point, n node, perMove metric) {
	g, h := n.costSoFar(), perMove.octile(s.goals.gap(at))
	s.report(kind, at, n.arrival(), g, h, g+h)
}
