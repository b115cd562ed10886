package search

import (
	"cmp"
	"math"
	"slices"

	"example.com/clew/grid"
)

// approach follows a failure with the best path to the reachable cell that is nearest
// to a goal in a straight line and, of those equally near, cheapest to reach.
func (s *Searcher) approach() {
	failed := s.result
	s.query.Listener = nil
	if slips := s.graph.rule == grid.EightAny; s.query.Algorithm == Theta && slips || s.query.AnyAngle() && s.query.MaxCost != 0 && !slips {
		s.approachAtAnyAngle()
		return
	}
	regions := shared(s.graph, &s.graph.regions, newRegions)
	home := regions.of(s.query.From)
	s.aimNear(func(p grid.Point) bool { return s.open(p) && regions.of(p) == home })
	outcome := s.auto()
	if outcome != Found && outcome != Unfinished { // blockers or the cost limit are in the way
		if outcome = s.flood(s.query.From); outcome != Unfinished {
			s.aimNear(func(p grid.Point) bool { return s.nodes.at(s.graph.index(p)).reached() })
			outcome = s.auto()
		}
	}
	failed.Path, failed.Cost = s.result.Path, s.result.Cost
	if outcome == Unfinished {
		failed.Outcome = Unfinished
	}
	s.result = failed
}

// approachAtAnyAngle goes by the cells that Theta* can expand, since a flood slips between walls and counts the grid's longer ways.
func (s *Searcher) approachAtAnyAngle() {
	failed, g := s.result, s.graph
	s.goals = goalSet{points: s.goals.points[:0], test: func(grid.Point) bool { return false }}
	s.theta(nil)
	s.goals.test = nil
	s.aimNear(func(p grid.Point) bool { return s.nodes.at(g.index(p)).reached() && s.expanded(placeOf(p)) })
	if len(s.goals.points) > 0 {
		s.followTethers(slices.MinFunc(s.goals.points, func(a, b grid.Point) int { return cmp.Compare(s.tethers[g.index(a)].cost, s.tethers[g.index(b)].cost) }))
		failed.Path, failed.Cost = s.result.Path, s.result.Cost
	}
	s.result = failed
}

// smoothApproach counts as found an approach that gets all the way, as one can where a roundabout search met the cost limit.
func (s *Searcher) smoothApproach() {
	s.smooth()
	if path := s.result.Path; s.result.Outcome == CostLimit && len(path) > 0 && slices.Contains(s.askedGoals(s.goals.points[:0]), path[len(path)-1]) {
		s.result.Outcome = Found
	}
}

// aimNear makes goals of the reachable cells that are nearest to a goal of the query.
func (s *Searcher) aimNear(reachable func(grid.Point) bool) {
	list := s.askedGoals(s.goals.points[:0])
	asked, nearest := len(list), math.Inf(1)
	bounds := s.graph.bounds()
	for _, goal := range list[:asked] {
		// Square rings are tried outward from the goal or, if it is off the map, from the cell nearest to it.
		centre := grid.Pt(min(max(goal.X, 0), bounds.Dx()-1), min(max(goal.Y, 0), bounds.Dy()-1))
		for ring := 0; float64(ring*ring) <= nearest && ring < max(bounds.Dx(), bounds.Dy()); ring++ {
			for y := max(centre.Y-ring, 0); y <= min(centre.Y+ring, bounds.Dy()-1); y++ {
				step := 2 * ring
				if abs(y-centre.Y) == ring {
					step = 1
				}
				for x := centre.X - ring; x <= centre.X+ring; x += step {
					dx, dy := float64(x)-float64(goal.X), float64(y)-float64(goal.Y)
					p, squared := grid.Pt(x, y), dx*dx+dy*dy
					if squared > nearest || !s.graph.passable(p) || !reachable(p) {
						continue
					}
					if squared < nearest {
						list, nearest = list[:asked], squared
					}
					list = append(list, p)
				}
			}
		}
	}
	s.goals.points = list[:copy(list, list[asked:])]
	s.goals.index()
}
