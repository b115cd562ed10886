package search

import "example.com/clew/grid"

// An overlay lays one query's blockers over the shared graph.
type overlay struct {
	shut    []grid.DirectionSet // for each cell, the neighbours that are blocked
	blocked []int32
}

// cover blocks every cell where the unit would overlap a blocker, but for the one it stands on.
func (o *overlay) cover(g *Graph, blockers []grid.Point, start grid.Point) {
	for _, blocker := range blockers {
		if blocker == start || !g.grid.Contains(blocker) {
			continue
		}
		for p := range g.disc.Around(blocker) {
			if g.passable(p) && !o.blocks(g, p) {
				o.block(g, g.index(p))
			}
		}
	}
}

func (o *overlay) block(g *Graph, cell int) {
	if o.shut == nil {
		o.shut = make([]grid.DirectionSet, g.size())
	}
	o.blocked = append(o.blocked, int32(cell))
	for d := range grid.Directions {
		o.shut[cell-g.offset[d]] |= d.Set()
	}
}

func (o *overlay) lift(g *Graph) {
	for _, cell := range o.blocked {
		for _, offset := range g.offset {
			o.shut[int(cell)+offset] = 0
		}
	}
	o.blocked = o.blocked[:0]
}

func (o *overlay) empty() bool { return len(o.blocked) == 0 }

func (o *overlay) blocks(g *Graph, p grid.Point) bool {
	return !o.empty() && o.shut[g.index(p)-1].Has(grid.East)
}

// around returns the open neighbours of a cell.
func (o *overlay) around(g *Graph, cell int) grid.DirectionSet {
	if o.empty() {
		return g.around[cell]
	}
	return g.around[cell] &^ o.shut[cell]
}
