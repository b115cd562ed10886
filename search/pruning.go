package search

import (
	"sync"

	"example.com/clew/grid"
)

// A moveTable gives the moves worth trying from a cell, by the move that reached it and its open neighbours.
type moveTable [grid.Directions][256]grid.DirectionSet

func newMoveTable(rule grid.Rule, worth func(arrival, next grid.Direction, open func(grid.Point) bool) bool) (table moveTable) {
	for around := range 256 {
		around := grid.DirectionSet(around)
		var window [3][3]bool
		window[1][1] = true
		for d := range grid.Directions {
			window[1+d.Offset().Y][1+d.Offset().X] = around.Has(d)
		}
		open := func(p grid.Point) bool { return window[1+p.Y][1+p.X] }
		for arrival := range grid.Directions {
			for moves := rule.Moves(around); moves != 0; moves = moves.Rest() {
				if worth(arrival, moves.First(), open) {
					table[arrival][around] |= moves.First().Set()
				}
			}
		}
	}
	return table
}

// perRule builds a value for each rule when it is first asked for.
func perRule[T any](build func(grid.Rule) *T) func(grid.Rule) *T {
	var built [grid.EightAny + 1]func() *T
	for rule := range built {
		built[rule] = sync.OnceValue(func() *T { return build(grid.Rule(rule)) })
	}
	return func(rule grid.Rule) *T { return built[rule]() }
}

// freshTables leave out the moves to cells that the parent has already offered at no more cost.
// That changes nothing in a search but its speed.
type freshTables struct{ uniform, weighted moveTable }

var freshMoves = perRule(func(rule grid.Rule) *freshTables {
	fresh := func(uniform bool) moveTable {
		return newMoveTable(rule, func(arrival, next grid.Direction, open func(grid.Point) bool) bool {
			parent, to := arrival.Opposite().Offset(), next.Offset()
			switch dx, dy := abs(to.X-parent.X), abs(to.Y-parent.Y); {
			case dx+dy <= 1:
				return false
			case dx == 1 && dy == 1 && uniform:
				// The parent's diagonal passes between this cell and the one at parent+to.
				return rule == grid.Four || rule == grid.Eight && !open(parent.Add(to))
			default:
				return true
			}
		})
	}
	return &freshTables{uniform: fresh(true), weighted: fresh(false)}
})

// jumpRules single out one of each family of equally short paths: the one that sweeps first, then follows a ray.
// Sweeps are the diagonals, and rays the straight moves; under the rule 4, sweeps are vertical and rays horizontal.
type jumpRules struct {
	rays, sweeps grid.DirectionSet
	// branches holds the two rays that leave each cell of a sweep.
	branches [grid.Directions]grid.DirectionSet
	// forced holds the moves that only a wall makes necessary. A cell that has any is a jump point.
	forced moveTable
	// onward holds those, the move straight on, and a sweep's branches.
	onward moveTable
	// stops holds, for each value of around, the arrivals that have a forced move.
	stops [256]grid.DirectionSet
	// sweepsTurn is whether a sweep can have a forced move, which takes cutting a corner.
	sweepsTurn bool
}

var jumpRulesFor = perRule(func(rule grid.Rule) *jumpRules {
	r := &jumpRules{rays: 0x0f, sweeps: 0xf0, sweepsTurn: rule == grid.EightCut || rule == grid.EightAny}
	if rule == grid.Four {
		r.rays, r.sweeps = grid.East.Set()|grid.West.Set(), grid.North.Set()|grid.South.Set()
	}
	for sweeps := r.sweeps; sweeps != 0; sweeps = sweeps.Rest() {
		d := sweeps.First()
		r.branches[d] = r.rays
		if d.Diagonal() {
			one, other := d.Sides()
			r.branches[d] = one.Set() | other.Set()
		}
	}
	r.forced = newMoveTable(rule, func(arrival, next grid.Direction, open func(grid.Point) bool) bool {
		return next != arrival && !r.branches[arrival].Has(next) && isForced(rule, arrival.Offset(), next.Offset(), open)
	})
	for arrival := range grid.Directions {
		for around, forced := range r.forced[arrival] {
			r.onward[arrival][around] = forced | rule.Moves(grid.DirectionSet(around))&(arrival.Set()|r.branches[arrival])
			if forced != 0 {
				r.stops[around] |= arrival.Set()
			}
		}
	}
	return r
})

// isForced reports whether a wall closes the parent's other way to the cell after a turn.
func isForced(rule grid.Rule, arrival, next grid.Point, open func(grid.Point) bool) bool {
	forward := arrival.X*next.X + arrival.Y*next.Y
	straight, cutsCorners := arrival.X*arrival.Y == 0, rule == grid.EightCut || rule == grid.EightAny
	switch {
	case straight && cutsCorners: // round the end of a wall at the side
		return forward == 1 && !open(next.Sub(arrival))
	case straight: // into the opening just past a wall at the side
		return forward >= 0 && !open(next.Sub(arrival.Mul(forward+1)))
	case cutsCorners: // a right angle round the wall just cut
		return forward == 0 && !open(grid.Pt((next.X-arrival.X)/2, (next.Y-arrival.Y)/2))
	default:
		return false
	}
}
