package generate

import (
	"fmt"
	"image"
	"math/rand/v2"

	"example.com/clew/grid"
)

// Rooms makes a walled floor plan of rooms about size cells across, all joined by doors.
func Rooms(width, height, size int, seed uint64) (*grid.Grid, error) {
	if size < 3 {
		return nil, fmt.Errorf("a room is at least 3 cells across, not %d", size)
	}
	inside := image.Rectangle{image.Pt(1, 1), image.Pt(width-1, height-1)}
	g, err := grid.FromFunc(width, height, func(x, y int) grid.Cell {
		if image.Pt(x, y).In(inside) {
			return grid.Free
		}
		return grid.Blocked
	})
	if err == nil {
		divide(g, inside, min(size, grid.MaxSide), newRandom(seed))
	}
	return g, err
}

// divide splits an area with a wall across its longer side, divides each half, and only
// then opens the doors, so that no later wall can end in one.
func divide(g *grid.Grid, area image.Rectangle, size int, random *rand.Rand) {
	first, second := area, area
	across, along, length, breadth := grid.East, grid.South, area.Dy(), area.Dx()
	if length > breadth {
		across, along, length, breadth = along, across, breadth, length
	}
	least := max(2, size*2/3)
	if length < 1 || breadth <= max(size*3/2, 2*least) {
		return
	}
	cut := least + random.IntN(breadth-2*least)
	if across == grid.East {
		first.Max.X, second.Min.X = area.Min.X+cut, area.Min.X+cut+1
	} else {
		first.Max.Y, second.Min.Y = area.Min.Y+cut, area.Min.Y+cut+1
	}
	wall := func(i int) grid.Point {
		return grid.Point(area.Min).Add(across.Offset().Mul(cut)).Add(along.Offset().Mul(i))
	}
	for i := range length {
		g.Set(wall(i), grid.Blocked)
	}
	divide(g, first, size, random)
	divide(g, second, size, random)

	leadsThrough := func(i int) bool {
		return i < length && g.At(wall(i).Step(across)).Passable() && g.At(wall(i).Step(across.Opposite())).Passable()
	}
	for range 1 + length/(3*size) {
		door := random.IntN(length)
		for !leadsThrough(door) {
			door = (door + 1) % length
		}
		for end := door + max(1, size/5); door < end && leadsThrough(door); door++ {
			g.Set(wall(door), grid.Free)
		}
	}
}
