package search

import (
	"image"

	"example.com/clew/grid"
)

// An outlook says what lies ahead of a cell, in a byte for each straight direction. Its low bits are the moves
// to the next jump point, 0 if a wall comes first. Its high bit tells of the sweep with the same number modulo 4:
// whether that passes through the cell with nothing to stop it.
type outlook uint32

// farthest stands for that many moves or more.
const farthest = 127

func distanceBits(d grid.Direction) outlook { return farthest << (d % 4 * 8) }
func passingBit(d grid.Direction) outlook   { return (farthest + 1) << (d % 4 * 8) }

func (o outlook) distance(d grid.Direction) int { return int(o >> (d % 4 * 8) & farthest) }

// distancesOf has the distance bits of each set of straight directions.
var distancesOf = func() (table [16]outlook) {
	for set := range table {
		for rest := grid.DirectionSet(set); rest != 0; rest = rest.Rest() {
			table[set] |= distanceBits(rest.First())
		}
	}
	return table
}()

// A jumpTable saves jump point search its scans along rows and columns.
type jumpTable struct {
	graph   *Graph
	rules   *jumpRules
	ahead   []outlook
	passing [256]outlook // for each value of around
}

// jumpable reports whether jump point search is optimal on the graph.
func (g *Graph) jumpable() bool {
	return g.uniform() && (g.rule == grid.Four || g.metric.straight < g.metric.diagonal && g.metric.diagonal < 2*g.metric.straight)
}

func newJumpTable(g *Graph) *jumpTable {
	t := &jumpTable{graph: g, rules: jumpRulesFor(g.rule), ahead: make([]outlook, g.size())}
	for around := range t.passing {
		for sweeps := g.moves[around] & t.rules.sweeps &^ t.rules.stops[around]; sweeps != 0; sweeps = sweeps.Rest() {
			t.passing[around] |= passingBit(sweeps.First())
		}
	}
	// What a ray meets follows from what it meets one cell on, so each pass runs against two of the rays.
	for y := range g.grid.Height() {
		first, end := g.span(g.bounds(), y)
		for cell := first; cell < end; cell++ {
			t.ahead[cell] = t.passing[g.around[cell]] | t.look(cell, grid.North) | t.look(cell, grid.West)
		}
	}
	for y := g.grid.Height() - 1; y >= 0; y-- {
		first, end := g.span(g.bounds(), y)
		for cell := end - 1; cell >= first; cell-- {
			t.ahead[cell] |= t.look(cell, grid.South) | t.look(cell, grid.East)
		}
	}
	return t
}

// look works out the distance along one ray from that of the next cell.
func (t *jumpTable) look(cell int, d grid.Direction) outlook {
	g := t.graph
	if !(g.around[cell] & t.rules.rays).Has(d) {
		return 0
	}
	next := cell + g.offset[d]
	distance := t.ahead[next].distance(d)
	if t.rules.stops[g.around[next]].Has(d) {
		distance = 1
	} else if distance != 0 {
		distance = min(distance+1, farthest)
	}
	return outlook(distance) << (d % 4 * 8)
}

// longDistance is the true length of a ray whose distance is farthest.
func (t *jumpTable) longDistance(cell int, d grid.Direction) (moves int) {
	for ; t.ahead[cell].distance(d) == farthest; moves += farthest - 1 {
		cell += (farthest - 1) * t.graph.offset[d]
	}
	return moves + t.ahead[cell].distance(d)
}

// update follows a change to the open neighbours of the cells in an area.
func (t *jumpTable) update(area image.Rectangle) {
	g := t.graph
	for y := area.Min.Y; y < area.Max.Y; y++ {
		first, end := g.span(area, y)
		for cell := first; cell < end; cell++ {
			t.ahead[cell] = t.ahead[cell]&distancesOf[15] | t.passing[g.around[cell]]
			for d := range grid.NorthEast {
				t.lookAgain(cell, d)
				for behind := cell - g.offset[d]; t.lookAgain(behind, d); {
					behind -= g.offset[d]
				}
			}
		}
	}
}

// lookAgain reports whether the distance changed.
func (t *jumpTable) lookAgain(cell int, d grid.Direction) bool {
	was := t.ahead[cell]
	t.ahead[cell] = was&^distanceBits(d) | t.look(cell, d)
	return t.ahead[cell] != was
}
