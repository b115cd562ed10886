package explore

import (
	"example.com/clew/grid"
	"example.com/clew/search"
)

// RoomiestCell returns the middle of the largest open square in a graph's largest region, and false if there is no region.
func RoomiestCell(g *grid.Grid, graph *search.Graph) (roomiest grid.Point, found bool) {
	member, size := graph.LargestRegion()
	// The largest open square that ends at each cell follows from those that end above it and to its left.
	above, row, largest := make([]int, g.Width()+1), make([]int, g.Width()+1), 0
	for y := 0; y < g.Height() && size > 0; y++ {
		for x, c := range g.Row(y) {
			if row[x+1] = 0; c.Passable() {
				row[x+1] = 1 + min(row[x], above[x], above[x+1])
			}
			if middle := grid.Pt(x-row[x+1]/2, y-row[x+1]/2); row[x+1] > largest && graph.Connected(middle, member) {
				roomiest, largest = middle, row[x+1]
			}
		}
		above, row = row, above
	}
	if largest == 0 {
		roomiest = member
	}
	return roomiest, size > 0
}
