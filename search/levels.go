package search

import (
	"slices"

	"example.com/clew/grid"
)

// levelsApply reports whether levelAStar can stand in for the textbook loop.
func (s *Searcher) levelsApply() bool {
	q := &s.query
	return s.graph.heaviest == 1 && s.result.Heuristic == tightest(s.graph.rule) && q.Weight == 1 &&
		len(s.goals.points) == 1 && q.MaxCost == 0 && q.Listener == nil && s.blockers.empty()
}

// levelAStar is A* for maps of weight 1 with the tightest heuristic. It expands the same cells in the same
// order as bestFirst, without a heap: a move raises f by one of only six amounts, so the cells of each
// amount arrive already sorted. Those of the lowest f, the current level, wait on a stack.
func (s *Searcher) levelAStar() Outcome {
	s.restart()
	g, q, nodes := s.graph, &s.levels, s.nodes
	start, goal := s.query.From, s.goals.points[0]
	q.reset(g)
	fresh := &freshMoves(g.rule).uniform
	expanded, reached, outcome := 0, 1, Separate

	nodes.set(g.index(start), 0)
	q.slots[0], q.tail[0] = slot(placeOf(start))|slot(g.moves[g.around[g.index(start)]])<<movesShift, 1
	for room := 0; ; room-- {
		if q.tail[0] == 0 && !q.nextLevel(s) {
			break
		}
		if room == 0 {
			if room = q.makeRoom(s); s.ctx.Err() != nil {
				outcome = Unfinished
				break
			}
		}
		q.tail[0]--
		top := q.slots[q.tail[0]]
		at := place(top).point()
		if at == goal {
			outcome = s.arrive(goal)
			break
		}
		cell := g.index(at)
		current := nodes.at(cell)
		nodes.close(cell)
		moves := top.moves()
		top &^= 0xff << movesShift
		expanded++
		steps := &q.steps[bearing(goal.Sub(at))]
		for ; moves != 0; moves = moves.Rest() {
			d := moves.First()
			neighbour := cell + g.offset[d]
			offer, old := current&^flagBits+q.gains[d], nodes.at(neighbour)
			if offer.beats(old) {
				step := &steps[d]
				nodes.set(neighbour, offer)
				reached += old.fresh()
				tail := &q.tail[step.lane%8]
				q.slots[*tail] = top + step.slot + slot(fresh[d][g.around[neighbour]])<<movesShift
				*tail++
			}
		}
	}
	s.result.Expanded, s.result.Reached = expanded, reached
	s.dearest = cost(expanded) * g.dearestMove()
	return outcome
}

// A slot holds a place, the moves to try from it, and the low 24 bits of how far its f is over the start's.
// Waiting cells differ in f by less than that. With the moves at hand, an expansion does not wait to look them up.
type slot uint64

const movesShift, levelShift = 32, 40

func (s slot) moves() grid.DirectionSet { return grid.DirectionSet(s >> movesShift) }
func (s slot) level() uint32            { return uint32(s>>levelShift) << 8 } // so that differences wrap round

// A levelStep is what one move adds to a cell's slot, and the lane for its rise in f.
type levelStep struct {
	slot slot
	lane uint8
}

const lanes = 6

// A levelQueue has a lane for each rise in f, smallest first. Lane 0 is the stack, and the others are queues.
type levelQueue struct {
	slots      []slot // an equal share for each lane
	head, tail [8]int
	level      uint32
	metric     metric
	gains      [grid.Directions]node // what each move adds to a node
	steps      [bearings][grid.Directions]levelStep
}

const bearings = 3 * 3 * 5

// bearing sorts the ways to the goal into those on which each move raises f alike.
func bearing(toGoal grid.Point) int {
	x, y := sign(toGoal.X), sign(toGoal.Y)
	lean := toGoal.X*x - toGoal.Y*y
	return x*15 + y*5 + (lean+2)&^((lean+2)>>signBit) - (lean-2)&^((lean-2)>>signBit) + 20
}

func (q *levelQueue) reset(g *Graph) {
	if q.metric != g.metric {
		q.tabulate(g)
	}
	if q.slots == nil {
		q.slots = make([]slot, lanes*128)
	}
	for lane := range lanes {
		q.head[lane] = lane * len(q.slots) / lanes
	}
	q.tail, q.level = q.head, 0
}

func (q *levelQueue) tabulate(g *Graph) {
	q.metric = g.metric
	m := g.metric.times(2)
	rises := []cost{0, 2*m.straight - m.diagonal, 2*m.diagonal - 2*m.straight, m.diagonal, 2 * m.straight, 2 * m.diagonal}
	slices.Sort(rises)
	for y := -3; y <= 3; y++ {
		for x := -3; x <= 3; x++ {
			for d := range grid.Directions {
				q.gains[d] = newNode(m.length(d), d)
				after := grid.Pt(x, y).Sub(d.Offset())
				rise := m.length(d) + m.octile(abs(after.X), abs(after.Y)) - m.octile(abs(x), abs(y))
				q.steps[bearing(grid.Pt(x, y))][d] = levelStep{
					slot: slot(rise<<levelShift) + slot(int32(placeOf(d.Offset()))),
					lane: uint8(slices.Index(rises, rise)),
				}
			}
		}
	}
}

// nextLevel moves the cells of the lowest f to the stack, oldest first, and reports whether there are any.
func (q *levelQueue) nextLevel(s *Searcher) bool {
	for q.tail[0] == 0 {
		const none = ^uint32(0)
		rise := none
		for lane := 1; lane < lanes; lane++ {
			if q.head[lane] < q.tail[lane] {
				rise = min(rise, q.slots[q.head[lane]].level()-q.level)
			}
		}
		if rise == none {
			return false
		}
		q.level += rise
		for lane := lanes - 1; lane > 0; lane-- {
			for q.head[lane] < q.tail[lane] && q.slots[q.head[lane]].level() == q.level {
				waiting := q.slots[q.head[lane]]
				q.head[lane]++
				if !s.expanded(place(waiting)) {
					q.slots[q.tail[0]] = waiting
					q.tail[0]++
				}
			}
		}
	}
	return true
}

// makeRoom returns a number of expansions for which no lane can overflow.
func (q *levelQueue) makeRoom(s *Searcher) int {
	share := len(q.slots) / lanes
	waiting, fullest := 0, 0
	for lane := range lanes {
		waiting += q.tail[lane] - q.head[lane]
		fullest = max(fullest, q.tail[lane]-lane*share)
	}
	if max(waiting, fullest) > share*3/4 {
		waiting = 0
		for lane := range lanes {
			live := slices.DeleteFunc(q.slots[q.head[lane]:q.tail[lane]], func(w slot) bool { return s.expanded(place(w)) })
			q.tail[lane] = q.head[lane] + len(live)
			waiting += len(live)
		}
		old := q.slots
		if waiting > share/4 {
			share *= 2
			q.slots = make([]slot, lanes*share)
		}
		for lane := range lanes {
			moved := copy(q.slots[lane*share:], old[q.head[lane]:q.tail[lane]])
			q.head[lane], q.tail[lane] = lane*share, lane*share+moved
		}
		fullest = 0
	}
	return min((share-max(waiting, fullest))/int(grid.Directions), pollEvery)
}
