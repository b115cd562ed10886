package search

import (
	"image"
	"math/bits"

	"example.com/clew/grid"
)

// A jumpTable lets jump point search skip the scans that would find nothing, and finish the rest in a word or two.
type jumpTable struct {
	graph *Graph
	rules *jumpRules
	// ahead has, for each cell, a ray's bit if that ray meets a jump point before a wall,
	// and a sweep's bit if that sweep passes through the cell with nothing to stop it.
	ahead []grid.DirectionSet
	// boards mark the jump points of each straight direction.
	boards [4]board
}

// A board has a bit for each cell, numbered so that one direction counts upward.
type board struct {
	words              []uint64
	origin, perX, perY int
}

func (b *board) bit(p grid.Point) uint { return uint(b.origin + p.X*b.perX + p.Y*b.perY) }

func (b *board) mark(p grid.Point, marked bool) {
	bit := b.bit(p)
	b.words[bit/64] &^= 1 << (bit % 64)
	if marked {
		b.words[bit/64] |= 1 << (bit % 64)
	}
}

// distance counts the moves from p to the next mark. There must be one.
func (b *board) distance(p grid.Point) int {
	bit := b.bit(p) + 1
	if word := b.words[bit/64] >> (bit % 64); word != 0 {
		return bits.TrailingZeros64(word) + 1
	}
	i := bit/64 + 1
	for b.words[i] == 0 {
		i++
	}
	return int(i*64-bit) + bits.TrailingZeros64(b.words[i]) + 1
}

// jumpable reports whether jump point search is optimal on the graph.
func (g *Graph) jumpable() bool {
	return g.uniform() && (g.rule == grid.Four || g.metric.straight < g.metric.diagonal && g.metric.diagonal < 2*g.metric.straight)
}

func newJumpTable(g *Graph) *jumpTable {
	width, height := g.grid.Width(), g.grid.Height()
	last := width*height - 1
	t := &jumpTable{graph: g, rules: jumpRulesFor(g.rule), ahead: make([]grid.DirectionSet, g.size())}
	t.boards = [4]board{
		grid.North: {origin: last, perX: -height, perY: -1},
		grid.East:  {perX: 1, perY: width},
		grid.South: {perX: height, perY: 1},
		grid.West:  {origin: last, perX: -1, perY: -width},
	}
	for d := range t.boards {
		t.boards[d].words = make([]uint64, last/64+1)
	}

	// What a ray meets follows from what it meets one cell on, so each pass runs against two of the rays.
	around, ahead, stops := g.around, t.ahead, &t.rules.stops
	north, east := grid.North.Set()&t.rules.rays, grid.East.Set()
	south, west := grid.South.Set()&t.rules.rays, grid.West.Set()
	for y := range height {
		first, end := g.span(g.bounds(), y)
		var beside grid.DirectionSet
		for cell := first; cell < end; cell++ {
			open, above := around[cell], cell-g.stride
			found := open & ((ahead[above]|stops[around[above]])&north | beside&west)
			ahead[cell], beside = found|t.passing(open), found|stops[open]
			for marks := stops[open] & t.rules.rays; marks != 0; marks = marks.Rest() {
				t.boards[marks.First()].mark(grid.Pt(cell-first, y), true)
			}
		}
	}
	for y := height - 1; y >= 0; y-- {
		first, end := g.span(g.bounds(), y)
		var beside grid.DirectionSet
		for cell := end - 1; cell >= first; cell-- {
			open, below := around[cell], cell+g.stride
			found := open & ((ahead[below]|stops[around[below]])&south | beside&east)
			ahead[cell] |= found
			beside = found | stops[open]
		}
	}
	return t
}

// passing returns the sweeps that run on through a cell with the given open neighbours.
func (t *jumpTable) passing(around grid.DirectionSet) grid.DirectionSet {
	return t.graph.moves[around] & t.rules.sweeps &^ t.rules.stops[around]
}

// update follows a change to the open neighbours of the cells in an area.
func (t *jumpTable) update(area image.Rectangle) {
	g := t.graph
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p := grid.Pt(x, y)
			cell := g.index(p)
			t.ahead[cell] = t.ahead[cell]&t.rules.rays | t.passing(g.around[cell])
			for rays := t.rules.rays; rays != 0; rays = rays.Rest() {
				d := rays.First()
				t.boards[d].mark(p, t.rules.stops[g.around[cell]].Has(d))
				t.updateRay(cell, d)
				for behind := cell - g.offset[d]; t.updateRay(behind, d); {
					behind -= g.offset[d]
				}
			}
		}
	}
}

// updateRay works out whether the ray from a cell meets a jump point, and reports whether that changed.
func (t *jumpTable) updateRay(cell int, d grid.Direction) bool {
	g, was := t.graph, t.ahead[cell]
	t.ahead[cell] &^= d.Set()
	if next := cell + g.offset[d]; g.around[cell].Has(d) {
		t.ahead[cell] |= (t.ahead[next] | t.rules.stops[g.around[next]]) & d.Set()
	}
	return t.ahead[cell] != was
}
