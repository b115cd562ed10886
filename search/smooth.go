package search

import (
	"math"
	"slices"

	"example.com/clew/grid"
)

// corridor is how many cells to each side of a path are searched for a straighter one.
const corridor = 3

// solveAtAnyAngle holds the straightened path to the cost limit. The path that it comes from may cost twice that.
func (s *Searcher) solveAtAnyAngle() Outcome {
	limit, metric := s.limit, s.graph.metric
	s.limit = metric.limit(2 * s.query.MaxCost)
	s.result.Outcome = s.solve()
	s.smooth()
	if s.limit = limit; s.result.Found() && s.result.Cost > metric.float(limit) {
		s.result.Path, s.result.Cost = s.result.Path[:0], 0
		return CostLimit
	}
	return s.result.Outcome
}

// smooth replaces the path with one at any angle that costs no more. It pulls the path taut,
// runs Theta* in a corridor along that, and keeps the better of the two.
func (s *Searcher) smooth() {
	if len(s.result.Path) < 2 {
		return
	}
	s.tighten()
	if s.query.Algorithm == Theta && s.result.Found() {
		return
	}
	taut, g := s.result, s.graph
	taut.Path = append(s.spare.Path[:0], taut.Path...)
	s.spare.Path = taut.Path
	if s.nearPath == nil {
		s.nearPath = make([]bool, g.size())
	}
	s.markCorridor(taut.Path, true)
	defer s.markCorridor(taut.Path, false)
	s.query.Listener, s.goals = nil, goalSet{points: append(s.goals.points[:0], taut.Path[len(taut.Path)-1])}
	s.goals.index()
	outcome := s.theta(func(cell int) bool { return s.nearPath[cell] })
	if outcome == Found {
		s.tighten()
	}
	if outcome != Found || s.result.Cost > taut.Cost {
		s.result.Path, s.result.Cost = append(s.result.Path[:0], taut.Path...), taut.Cost
	}
	s.result.Expanded, s.result.Reached = taut.Expanded, taut.Reached
}

func (s *Searcher) markCorridor(path Path, near bool) {
	for p := range path.Cells() {
		for y := max(p.Y-corridor, 0); y <= min(p.Y+corridor, s.graph.grid.Height()-1); y++ {
			row := s.nearPath[s.graph.index(grid.Pt(0, y)):]
			for x := max(p.X-corridor, 0); x <= min(p.X+corridor, s.graph.grid.Width()-1); x++ {
				row[x] = near
			}
		}
	}
}

// stretchCost is segmentCost, but for a stretch that the path already has, which may do what the rule allows and a new one may not.
func (s *Searcher) stretchCost(from, to grid.Point) (total float64) {
	if total = s.segmentCost(from, to, math.Inf(1)); !math.IsInf(total, 1) {
		return total
	}
	total = 0
	for p := range (Path{from, to}).Cells() {
		total, from = total+s.graph.stepCost(from, p), p
	}
	return total
}

// tighten drops waypoints and moves them about, for as long as that helps.
func (s *Searcher) tighten() {
	const mostRounds = 20
	path := s.result.Path
	for round, changed := 0, true; changed && round < mostRounds && s.ctx.Err() == nil; round++ {
		kept := path[:1]
		changed = false
		for i := 1; i+1 < len(path); i++ {
			before, after := kept[len(kept)-1], path[i+1]
			via, needed := s.bestVia(before, path[i], after)
			if changed = changed || !needed || via != path[i]; needed {
				kept = append(kept, via)
			}
		}
		path = append(kept, path[len(path)-1])
	}
	s.result.Path, s.result.Cost = slices.Compact(path), 0
	for i := 1; i < len(s.result.Path); i++ {
		s.result.Cost += s.stretchCost(path[i-1], path[i])
	}
}

// bestVia returns the best waypoint near one, or false if the way is as good without.
func (s *Searcher) bestVia(before, via, after grid.Point) (best grid.Point, needed bool) {
	const reach = 2
	least, lightest := s.stretchCost(before, via)+s.stretchCost(via, after), float64(s.graph.lightest)
	if before == after || s.segmentCost(before, after, least+slack) <= least+slack/1000 {
		return via, false
	}
	best = via
	for y := via.Y - reach; y <= via.Y+reach; y++ {
		for x := via.X - reach; x <= via.X+reach; x++ {
			p := grid.Pt(x, y)
			if p == before || p == after || !s.open(p) || (length(before, p)+length(p, after))*lightest >= least-slack {
				continue
			}
			if first := s.segmentCost(p, before, least); first < least {
				if both := first + s.segmentCost(p, after, least-first); both < least-slack {
					best, least = p, both
				}
			}
		}
	}
	return best, true
}
