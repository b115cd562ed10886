package search

import (
	"image"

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
