package search

import (
	"bytes"
	"slices"

	"example.com/clew/grid"
)

// regions tells which cells are connected. It labels runs of open cells, which are far fewer than cells.
type regions struct {
	firstRun []int32  // of each row, and one past the last
	starts   []uint16 // the column where each run begins
	// root holds the run that stands for each run's region or, for that run itself, minus the region's size.
	root []int32
}

func newRegions(g *Graph) *regions {
	r := &regions{firstRun: make([]int32, 1, g.grid.Height()+1)}
	slack := 0
	if g.rule == grid.EightAny { // the one rule under which cells that share only a corner are joined
		slack = 1
	}
	var ends, endsAbove []int
	for y := range g.grid.Height() {
		ends, endsAbove = endsAbove[:0], ends
		firstAbove, above := len(r.root)-len(endsAbove), 0
		first, end := g.span(g.bounds(), y)
		row := g.weight[first : end+1]
		for x := 0; x < len(row); x++ {
			if row[x] == 0 {
				continue
			}
			start, run := x, int32(len(r.root))
			x += bytes.IndexByte(row[x:], 0)
			r.starts, r.root, ends = append(r.starts, uint16(start)), append(r.root, int32(start-x)), append(ends, x)
			for above < len(endsAbove) && endsAbove[above]+slack <= start {
				above++
			}
			for i := above; i < len(endsAbove) && int(r.starts[firstAbove+i]) < x+slack; i++ {
				r.join(run, int32(firstAbove+i))
			}
		}
		r.firstRun = append(r.firstRun, int32(len(r.root)))
	}
	return r
}

// find needs no path compression, which would write while others read: joining by size keeps the trees shallow.
func (r *regions) find(run int32) int32 {
	for r.root[run] >= 0 {
		run = r.root[run]
	}
	return run
}

func (r *regions) join(a, b int32) {
	a, b = r.find(a), r.find(b)
	if a == b {
		return
	}
	if r.root[a] > r.root[b] {
		a, b = b, a
	}
	r.root[a] += r.root[b]
	r.root[b] = a
}

// of returns the region of an open cell.
func (r *regions) of(p grid.Point) int32 {
	first := r.firstRun[p.Y]
	after, _ := slices.BinarySearch(r.starts[first:r.firstRun[p.Y+1]], uint16(p.X+1))
	return r.find(first + int32(after) - 1)
}

// size counts the cells of a region.
func (r *regions) size(region int32) int { return int(-r.root[region]) }

// Connected reports whether there is a path between two cells. The first call after an edit goes over the whole map.
func (g *Graph) Connected(a, b grid.Point) bool {
	if !g.Passable(a) || !g.passable(b) {
		return false
	}
	r := shared(g, &g.regions, newRegions)
	return r.of(a) == r.of(b)
}

// LargestRegion returns a cell of the largest connected part of the map, and its size: 0 if no cell is passable.
func (g *Graph) LargestRegion() (member grid.Point, size int) {
	g.catchUp()
	r := shared(g, &g.regions, newRegions)
	for y := range g.grid.Height() {
		for run := r.firstRun[y]; run < r.firstRun[y+1]; run++ {
			if r.size(run) > size {
				member, size = grid.Pt(int(r.starts[run]), y), r.size(run)
			}
		}
	}
	return member, size
}

// RegionSize counts the cells that are connected to p, itself included.
func (g *Graph) RegionSize(p grid.Point) int {
	if !g.Passable(p) {
		return 0
	}
	r := shared(g, &g.regions, newRegions)
	return r.size(r.of(p))
}
