package search

import (
	"cmp"
	"math/bits"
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
	strides  [grid.Directions]stride
	cameFrom []place // the jump point from which each was reached, by a sweep and then a ray

	goal grid.Point
	// The row and the column through the goal are open from low to high: a search that gets there is one ray from it.
	low, high grid.Point
	bound     cost // only what is cheaper is of use
	outcome   Outcome
	parent    place // the jump point being expanded
	last      place // the one before the goal
}

// A spot is a cell's number and its place in one word, so that one addition moves both.
type spot int64

func spotOf(cell int, at place) spot { return spot(cell)<<32 + spot(int32(at)) }
func (s spot) cell() int             { return int(s >> 32) }
func (s spot) point() grid.Point     { return place(s).point() }

// A stride is what one move adds to a spot and to a node and, for a sweep, what it looks for in an outlook.
type stride struct {
	spot              spot
	node              node
	branches, passing outlook
}

func (j *jumper) prepare(s *Searcher) {
	g := s.graph
	table, perMove := shared(g, &g.jumps, newJumpTable), g.metric.times(2*g.lightest)
	if table == j.table && perMove == j.perMove {
		return
	}
	j.Searcher, j.table, j.perMove = s, table, perMove
	for d := range grid.Directions {
		j.strides[d] = stride{
			spotOf(g.offset[d], placeOf(d.Offset())), newNode(perMove.length(d), 0),
			distancesOf[table.rules.branches[d]], passingBit(d),
		}
	}
	j.cameFrom = s.placeForEachCell()
}

// search tries each goal in turn, nearest first, for a path cheaper than the best so far.
func (j *jumper) search(s *Searcher) Outcome {
	j.prepare(s)
	j.bound, j.outcome = s.limit+1, Separate
	slices.SortFunc(s.goals.points, func(a, b grid.Point) int {
		return cmp.Compare(j.between(s.query.From, a), j.between(s.query.From, b))
	})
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
	j.parent = placeOf(start)
	j.accept(spotOf(g.index(start), j.parent), 0, j.nodes.at(g.index(start)))

	for {
		next, ok := queue.pop()
		if !ok || queue.floor() >= j.bound {
			break
		}
		cell := g.index(next.point())
		current := j.nodes.at(cell)
		if current.closed() {
			continue
		}
		j.nodes.close(cell)
		if j.result.Expanded++; j.cancelled(j.result.Expanded) {
			j.outcome = Unfinished
			break
		}
		at, soFar := spotOf(cell, next), current&^flagBits
		if j.parent = next; j.query.Listener != nil {
			j.reportJump(Expand, at, soFar)
		}
		if j.seesGoal(next.point()) {
			j.finish(soFar)
			continue
		}

		moves := rules.onward[current.arrival()][g.around[cell]]
		if soFar == 0 {
			moves = g.moves[g.around[cell]]
		}
		if rays := j.table.ahead[cell] & distancesOf[moves%16]; rays != 0 {
			j.follow(at, soFar, rays)
		}
		for sweeps := moves & rules.sweeps; sweeps != 0; sweeps = sweeps.Rest() {
			j.sweep(at, soFar, sweeps.First())
		}
	}
	j.dearest = queue.floor() + 3*longestJump
}

// aim measures the open row and column through the goal.
func (j *jumper) aim(goal grid.Point) {
	reach := func(d grid.Direction) (moves int) {
		weights, offset := j.graph.weight, j.graph.offset[d]
		for cell := j.graph.index(goal) + offset; weights[cell] != 0; cell += offset {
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

// follow goes along each of some rays to its jump point.
func (j *jumper) follow(from spot, soFar node, rays outlook) {
	for rays != 0 {
		d := grid.Direction(bits.TrailingZeros32(uint32(rays))/8) % 4
		moves := rays.distance(d)
		if moves == farthest {
			moves = j.table.longDistance(from.cell(), d)
		}
		rays &^= distanceBits(d)
		at := from + spot(moves)*j.strides[d].spot
		if offer, old := soFar+node(moves)*j.strides[d].node+node(d), j.nodes.at(at.cell()); offer.beats(old) {
			j.accept(at, offer, old)
		}
	}
}

// sweep runs from a jump point until it is stopped, following the rays that lead somewhere.
func (j *jumper) sweep(from spot, soFar node, d grid.Direction) {
	ahead, stride := j.table.ahead, j.strides[d%grid.Directions]
	at, further := from, soFar
	for here := stride.passing; here&stride.passing != 0; {
		for here = stride.passing; here == stride.passing; here = ahead[at.cell()] & (stride.branches | stride.passing) {
			at, further = at+stride.spot, further+stride.node
		}
		if rays := here & stride.branches; rays != 0 {
			j.follow(at, further, rays)
		}
	}
	if rules := j.table.rules; rules.sweepsTurn && rules.stops[j.graph.around[at.cell()]].Has(d) {
		if old := j.nodes.at(at.cell()); further.beats(old) {
			j.accept(at, further+node(d), old)
		}
	}
	if moves := sweepToward(j.goal.Sub(from.point()), d.Offset()); node(moves)*stride.node <= further-soFar &&
		j.seesGoal(from.point().Add(d.Offset().Mul(moves))) {
		j.finish(soFar)
	}
}

// sweepToward counts a sweep's steps until it is in line with an offset: below 0 if it leads away.
func sweepToward(offset, step grid.Point) int {
	across, down := offset.X*step.X, offset.Y*step.Y
	if step.X == 0 {
		return down
	}
	return down - positivePart(down-across)
}

// accept puts a jump point in the queue, by a better way than the old one.
func (j *jumper) accept(at spot, offer, old node) {
	f := offer.costSoFar() + j.between(at.point(), j.goal)
	if f >= j.bound {
		j.overBound()
		return
	}
	j.result.Reached += old.fresh()
	j.nodes.set(at.cell(), offer)
	j.buckets.push(place(at), f)
	j.cameFrom[at.cell()] = j.parent
	if j.query.Listener != nil {
		j.reportJump(joining(old), at, offer)
	}
}

// finish takes the way to the goal over the open ground from the jump point being expanded.
func (j *jumper) finish(soFar node) {
	if total := soFar.costSoFar() + j.between(j.parent.point(), j.goal); total < j.bound {
		j.bound, j.last, j.outcome = total, j.parent, Found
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
	for to, from := j.goal, j.last.point(); to != j.query.From; {
		step := heading(from, to)
		if j.graph.rule == grid.Four {
			step.X = 0
		}
		path = path.Extend(from.Add(step.Mul(sweepToward(to.Sub(from), step)))).Extend(from)
		to, from = from, j.cameFrom[j.graph.index(from)].point()
	}
	slices.Reverse(path)
	j.result.Path, j.result.Cost = path, j.graph.metric.float(j.bound)
}

func (j *jumper) reportJump(kind EventKind, at spot, n node) {
	g, h := n.costSoFar(), j.between(at.point(), j.goal)
	j.reportFrom(kind, at.point(), j.cameFrom[at.cell()].point(), g, h, g+h)
}
