package search

import (
	"image"
	"math"

	"example.com/clew/grid"
)

// keepClear closes the cells of an area where the disc would overlap a wall, in time independent of its size.
func (g *Graph) keepClear(area image.Rectangle) {
	// One ring of cells outside the map stands for its edge.
	walls := area.Inset(-g.disc.Reach()).Intersect(g.bounds().Inset(-1))
	rowsToWall := make([]int, walls.Dx())
	for _, downward := range []bool{true, false} {
		for x := range rowsToWall {
			rowsToWall[x] = len(g.disc)
		}
		for i := range walls.Dy() {
			y := walls.Min.Y + i
			if !downward {
				y = walls.Max.Y - 1 - i
			}
			for x := range rowsToWall {
				rowsToWall[x]++
				if p := grid.Pt(walls.Min.X+x, y); !g.grid.Contains(p) || g.weightOf[g.grid.At(p)] == 0 {
					rowsToWall[x] = 0
				}
			}
			if y >= area.Min.Y && y < area.Max.Y {
				first, end := g.span(area, y)
				closeRow(g.disc, g.weight[first:end], rowsToWall, area.Min.X-walls.Min.X)
			}
		}
	}
}

// closeRow closes the cells of a row that are too near the walls of each column. The row begins at column shift.
func closeRow(d grid.Disc, weights []uint8, rowsToWall []int, shift int) {
	for _, rightward := range []bool{true, false} {
		covered := -1 // how many more columns the walls passed so far cover
		for i := range rowsToWall {
			x := i
			if !rightward {
				x = len(rowsToWall) - 1 - i
			}
			covered--
			if rows := rowsToWall[x]; rows < len(d) {
				covered = max(covered, d[rows])
			}
			if covered >= 0 && uint(x-shift) < uint(len(weights)) {
				weights[x-shift] = 0
			}
		}
	}
}

// keepsClear reports whether a line keeps the unit's radius from all that is near one of its cells.
func (s *Searcher) keepsClear(from, to, cell grid.Point) bool {
	g := s.graph
	// Between the middles of cells where the disc fits, it fits everywhere.
	if s.blockers.around(g, g.index(cell)) == 1<<grid.Directions-1 {
		return true
	}
	tooNear := func(p grid.Point) bool { return gap(from, to, p) < g.radius*(1-1e-9) }
	reach := g.disc.Reach() + 1
	for y := cell.Y - reach; y <= cell.Y+reach; y++ {
		for x := cell.X - reach; x <= cell.X+reach; x++ {
			if p := grid.Pt(x, y); (!g.grid.Contains(p) || g.weightOf[g.grid.At(p)] == 0) && tooNear(p) {
				return false
			}
		}
	}
	for _, p := range s.query.Blockers {
		if p != s.query.From && max(abs(p.X-cell.X), abs(p.Y-cell.Y)) <= reach && tooNear(p) {
			return false
		}
	}
	return true
}

// gap is the distance from a line to the square of a cell that it does not cross: that of a corner from the line, or of an end from the square.
func gap(from, to, cell grid.Point) float64 {
	x, y, dx, dy := float64(cell.X-from.X), float64(cell.Y-from.Y), float64(to.X-from.X), float64(to.Y-from.Y)
	fromEnd := func(x, y float64) float64 { return math.Hypot(max(math.Abs(x)-0.5, 0), max(math.Abs(y)-0.5, 0)) }
	least := min(fromEnd(x, y), fromEnd(x-dx, y-dy))
	for _, corner := range [...][2]float64{{x - 0.5, y - 0.5}, {x + 0.5, y - 0.5}, {x - 0.5, y + 0.5}, {x + 0.5, y + 0.5}} {
		if along := corner[0]*dx + corner[1]*dy; along > 0 && along < dx*dx+dy*dy {
			least = min(least, math.Abs(corner[0]*dy-corner[1]*dx)/length(from, to))
		}
	}
	return least
}
