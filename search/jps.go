package search

import (
	"slices"

	"example.com/clew/grid"
)

// A jumper runs jump point search, Auto's method for maps of one weight. It is A* over only the cells
// where a wall forces a turn, with the rough queue of bucketAStar, and is optimal under every rule.
//
// Harabor and Grastien, Online graph pruning for pathfinding on grid maps, 2011,
// and Improving jump point search, 2014.
type jumper struct {
	*Searcher
	table    *jumpTable
	perMove  metric
	cameFrom []place // the jump point from which each was reached, by a sweep and then a ray

	goal grid.Point
	// The row and the column through the goal are open from low to high: a search that gets there is one ray from it.
	low, high grid.Point
	bound     cost // only what is cheaper is of use
	outcome   Outcome
	last      grid.Point // the jump point before the goal
}

func (j *jumper) prepare(s *Searcher) {
	g := s.graph
	j.Searcher, j.table, j.perMove = s, shared(g, &g.jumps, newJumpTable), g.metric.times(2*g.lightest)
	if j.cameFrom == nil {
		j.cameFrom = make([]place, g.size())
	}
}

// search tries each goal in turn, for a path cheaper than the best so far.
func (j *jumper) search(s *Searcher) Outcome {
	j.prepare(s)
	j.bound, j.outcome = s.limit+1, Separate
	if goals := s.goals.points; len(goals) > 1 {
		slices.SortStableFunc(goals, func(a, b grid.Point) int {
			return int(j.between(s.query.From, a)>>16) - int(j.between(s.query.From, b)>>16)
		})
		defer s.goals.index()
	}
	for _, goal := range s.goals.points {
		before := j.bound
		if j.seek(goal); j.outcome == Unfinished {
			s.result.Path, s.result.Cost = s.result.Path[:0], 0
			break
		}
		if j.bound < before {
			j.trace()
		}
	}
	return j.outcome
}

func (j *jumper) between(a, b grid.Point) cost { return j.perMove.octile(abs(a.X-b.X), abs(a.Y-b.Y)) }

func (j *jumper) seek(goal grid.Point) {
	j.restart()
	j.aim(goal)
	g, start, queue, rules := j.graph, j.query.From, &j.buckets, j.table.rules
	longestJump := j.perMove.octile(g.grid.Width(), g.grid.Height())
	queue.reset(j.perMove.straight, j.between(start, goal), 2*longestJump)
	j.offer(start, start, 0, 0)

	for {
		next, ok := queue.pop()
		if !ok || queue.floor() >= j.bound {
			break
		}
		at := next.point()
		cell := g.index(at)
		current := j.nodes.at(cell)
		if current.closed() {
			continue
		}
		j.nodes.close(cell)
		costSoFar := current.costSoFar()
		if j.result.Expanded++; j.cancelled(j.result.Expanded) {
			j.outcome = Unfinished
			break
		}
		if j.query.Listener != nil {
			j.reportJump(Expand, at, costSoFar)
		}
		if j.seesGoal(at) {
			j.finish(at, costSoFar)
			continue
		}

		moves := rules.onward[current.arrival()][g.around[cell]]
		if costSoFar == 0 {
			moves = g.moves[g.around[cell]]
		}
		for rays := moves & rules.rays & j.table.ahead[cell]; rays != 0; rays = rays.Rest() {
			j.ray(at, at, costSoFar, rays.First())
		}
		for sweeps := moves & rules.sweeps; sweeps != 0; sweeps = sweeps.Rest() {
			j.sweep(at, cell, costSoFar, sweeps.First())
		}
	}
	j.dearest = queue.floor() + 3*longestJump
}

// aim measures the open row and column through the goal.
func (j *jumper) aim(goal grid.Point) {
	g := j.graph
	reach := func(d grid.Direction) (moves int) {
		for cell := g.index(goal); g.around[cell].Has(d); cell += g.offset[d] {
			moves++
		}
		return moves
	}
	j.goal = goal
	j.low = goal.Sub(grid.Pt(reach(grid.West), reach(grid.North)))
	j.high = goal.Add(grid.Pt(reach(grid.East), reach(grid.South)))
}

func (j *jumper) seesGoal(p grid.Point) bool {
	return p.Y == j.goal.Y && p.X >= j.low.X && p.X <= j.high.X || p.X == j.goal.X && p.Y >= j.low.Y && p.Y <= j.high.Y
}

// ray follows a ray that is known to meet a jump point.
func (j *jumper) ray(parent, at grid.Point, costSoFar cost, d grid.Direction) {
	moves := j.table.boards[d%4].distance(at)
	j.offer(parent, at.Add(d.Offset().Mul(moves)), costSoFar+cost(moves)*j.perMove.straight, d)
}

// sweep runs from a jump point until it is stopped, sending out the rays that lead somewhere.
func (j *jumper) sweep(from grid.Point, cell int, costSoFar cost, d grid.Direction) {
	ahead, offset := j.table.ahead, j.graph.offset[d]
	branches, onward := j.table.rules.branches[d], d.Set()
	step, length := d.Offset(), j.perMove.length(d)
	moves := 0
	for {
		cell, moves = cell+offset, moves+1
		for ahead[cell]&(branches|onward) == onward {
			cell, moves = cell+offset, moves+1
		}
		for rays := ahead[cell] & branches; rays != 0; rays = rays.Rest() {
			j.ray(from, from.Add(step.Mul(moves)), costSoFar+cost(moves)*length, rays.First())
		}
		if ahead[cell]&onward == 0 {
			break
		}
	}
	if j.table.rules.stops[j.graph.around[cell]].Has(d) {
		j.offer(from, from.Add(step.Mul(moves)), costSoFar+cost(moves)*length, d)
	}
	if bend, direction, distance := j.bend(from, j.goal); direction == step && distance <= moves && j.seesGoal(bend) {
		j.finish(from, costSoFar)
	}
}

// bend returns where the way between two jump points turns from a sweep to a ray, and the sweep's step and length.
func (j *jumper) bend(from, to grid.Point) (at, step grid.Point, moves int) {
	step, moves = from.Toward(to).Sub(from), abs(to.Y-from.Y)
	if j.graph.rule == grid.Four {
		step.X = 0
	} else {
		moves = min(moves, abs(to.X-from.X))
	}
	return from.Add(step.Mul(moves)), step, moves
}

// offer puts a jump point in the queue, if this is the best way to it so far.
func (j *jumper) offer(parent, at grid.Point, costSoFar cost, arrival grid.Direction) {
	cell := j.graph.index(at)
	offer, old := newNode(costSoFar, arrival), j.nodes.at(cell)
	if !offer.beats(old) {
		return
	}
	f := costSoFar + j.between(at, j.goal)
	if f >= j.bound {
		j.overBound()
		return
	}
	j.nodes.set(cell, offer)
	j.cameFrom[cell] = placeOf(parent)
	j.result.Reached += old.fresh()
	j.buckets.push(placeOf(at), f)
	if j.query.Listener != nil {
		j.reportJump(joining(old), at, costSoFar)
	}
}

// finish takes the way to the goal from a jump point that has open ground between them.
func (j *jumper) finish(from grid.Point, costSoFar cost) {
	if total := costSoFar + j.between(from, j.goal); total < j.bound {
		j.bound, j.last, j.outcome = total, from, Found
	} else {
		j.overBound()
	}
}

func (j *jumper) overBound() {
	if j.outcome == Separate {
		j.outcome = CostLimit
	}
}

// trace records the path that the last seek found.
func (j *jumper) trace() {
	path := append(j.result.Path[:0], j.goal)
	for to, from := j.goal, j.last; to != j.query.From; {
		bend, _, _ := j.bend(from, to)
		path = path.Extend(bend).Extend(from)
		to, from = from, j.cameFrom[j.graph.index(from)].point()
	}
	slices.Reverse(path)
	j.result.Path, j.result.Cost = path, j.graph.metric.float(j.bound)
}

func (j *jumper) reportJump(kind EventKind, at grid.Point, g cost) {
	h := j.between(at, j.goal)
	j.reportFrom(kind, at, j.cameFrom[j.graph.index(at)].point(), g, h, g+h)
}
