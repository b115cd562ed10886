package search

import (
	"slices"

	"example.com/clew/grid"
)

// A hop is the way from one gate to the next, toward a hub: straight to a bend, and then on. It is ready to be copied into a path.
type hop struct {
	at, bend place
	// link has the next hop's number, and above that the directions before and after the bend. At the hub it leads to itself.
	link uint32
}

// bend is where the way between two cells turns, if it goes diagonally first.
func bend(from, to grid.Point) grid.Point {
	dx, dy := to.X-from.X, to.Y-from.Y
	diagonals := abs(dx) - positivePart(abs(dx)-abs(dy))
	return grid.Pt(from.X+diagonals*sign(dx), from.Y+diagonals*sign(dy))
}

// directions has that of each offset, by 3×y + x + 4.
var directions = [...]grid.Direction{grid.NorthWest, grid.North, grid.NorthEast, grid.West, 0, grid.East, grid.SouthWest, grid.South, grid.SouthEast}

func direction(from, to grid.Point) grid.Direction {
	way := heading(from, to)
	return directions[3*way.Y+way.X+4]
}

func newHop(at, bend, end grid.Point, next uint32) hop {
	before, after := direction(at, bend), direction(bend, end)
	switch bend {
	case at:
		before = after
	case end:
		after = before
	}
	return hop{placeOf(at), placeOf(bend), next | uint32(before)<<placeBits | uint32(after)<<(placeBits+3)}
}

// appendWay adds the waypoints from a cell to the hub of an entry, but not that hub, which it returns.
func (x *index) appendWay(path Path, from grid.Point, entry uint32) (_ Path, hub grid.Point) {
	gate := x.hops[entry].at.point()
	s, last := newHop(from, bend(from, gate), gate, entry), uint32(grid.Directions)
	for {
		// Both points are written, and each is kept only if the path turns there.
		count, before, after := len(path), s.link>>placeBits&7, s.link>>(placeBits+3)
		path = slices.Grow(path, 2)[:count+2]
		path[count] = s.at.point()
		count += int((before ^ last + 15) >> 4)
		path[count] = s.bend.point()
		count += int((before ^ after + 7) >> 3)
		entry = s.link & placeMask
		if s, path, last = x.hops[entry], path[:count], after; s.link&placeMask == entry {
			return path, s.at.point()
		}
	}
}

// appendPath adds the path between two cells through a hub, given its entry on each side.
func (x *index) appendPath(path Path, from, to grid.Point, near, far uint32) Path {
	path, hub := x.appendWay(path, from, near)
	half := len(path)
	path, _ = x.appendWay(append(path, hub), to, far)
	slices.Reverse(path[half+1:])
	if heading(path[half-1], hub) == heading(hub, path[half+1]) {
		return slices.Delete(path, half, half+1)
	}
	return path
}
