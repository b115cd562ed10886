package search

import (
	"image"
	"math"

	"example.com/clew/grid"
)

// A disc lists the cells that a round unit overlaps: those up to disc[dy] columns away in the row dy rows away.
// A unit with no radius has none.
type disc []int

func newDisc(radius float64) (d disc) {
	if radius == 0 {
		return nil
	}
	// Touching a wall is allowed, also when a radius converted from metres is a hair too large.
	radius = min(radius, grid.MaxSide) * (1 - 1e-12)
	for gap := 0.0; gap < radius; gap = float64(len(d)) - 0.5 {
		d = append(d, int(math.Ceil(math.Sqrt(radius*radius-gap*gap)+0.5))-1)
	}
	return d
}

// reach is how many cells the disc spreads past its own in any direction.
func (d disc) reach() int { return max(len(d)-1, 0) }

// keepClear closes the cells of an area where the disc would overlap a wall, in time independent of its size.
func (g *Graph) keepClear(area image.Rectangle) {
	// One ring of cells outside the map stands for its edge.
	walls := area.Inset(-g.disc.reach()).Intersect(g.bounds().Inset(-1))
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
				g.disc.closeRow(g.weight[first:end], rowsToWall, area.Min.X-walls.Min.X)
			}
		}
	}
}

// closeRow closes the cells of a row that are too near the walls of each column. The row begins at column shift.
func (d disc) closeRow(weights []uint8, rowsToWall []int, shift int) {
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
