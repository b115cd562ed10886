// Package generate makes maps and mazes from a seed. The same arguments always give the same map.
package generate

import (
	"fmt"
	"math/rand/v2"

	"example.com/clew/grid"
	"example.com/clew/search"
)

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func checkShare(name string, share float64) error {
	if !(share >= 0 && share <= 1) {
		return fmt.Errorf("the %s is from 0 to 1, not %v", name, share)
	}
	return nil
}

// Scatter blocks each cell with the given probability.
func Scatter(width, height int, density float64, seed uint64) (*grid.Grid, error) {
	if err := checkShare("density", density); err != nil {
		return nil, err
	}
	random := newRandom(seed)
	return grid.FromFunc(width, height, func(int, int) grid.Cell {
		if random.Float64() < density {
			return grid.Blocked
		}
		return grid.Free
	})
}

func pointGraph(g *grid.Grid) *search.Graph {
	graph, _ := search.NewGraph(g, search.Unit{}) // the zero Unit is valid
	return graph
}

// Ends returns the two cells of the largest region that are nearest to the top-left and bottom-right corners.
// It reports false if no two cells are connected.
func Ends(g *grid.Grid) (start, goal grid.Point, ok bool) {
	graph := pointGraph(g)
	member, size := graph.LargestRegion()
	if size < 2 {
		return start, goal, false
	}
	nearest := func(corner grid.Point, inward int) grid.Point {
		for away := 0; ; away++ {
			for x := max(0, away-g.Height()+1); x <= min(away, g.Width()-1); x++ {
				if p := corner.Add(grid.Pt(x, away-x).Mul(inward)); graph.Connected(p, member) {
					return p
				}
			}
		}
	}
	return nearest(grid.Pt(0, 0), 1), nearest(grid.Pt(g.Width()-1, g.Height()-1), -1), true
}

// Pairs returns count random pairs of cells from the largest region, and none if no cell is passable.
func Pairs(g *grid.Grid, count int, seed uint64) (pairs [][2]grid.Point) {
	graph := pointGraph(g)
	member, size := graph.LargestRegion()
	random := newRandom(seed)
	// Drawing from the region's own cells takes the same time however small a part of the map it is.
	wanted := map[int][]*grid.Point{}
	pairs = make([][2]grid.Point, count*min(size, 1))
	for i := range 2 * len(pairs) {
		rank := random.IntN(size)
		wanted[rank] = append(wanted[rank], &pairs[i/2][i%2])
	}
	rank := 0
	for y := range g.Height() {
		inRegion := false
		for x, c := range g.Row(y) {
			if !c.Passable() {
				inRegion = false
			} else if inRegion = inRegion || graph.Connected(grid.Pt(x, y), member); inRegion {
				for _, end := range wanted[rank] {
					*end = grid.Pt(x, y)
				}
				rank++
			}
		}
	}
	return pairs
}
