package search

import (
	"image"
	"slices"

	"example.com/clew/grid"
)

// An outlook says what lies ahead of a cell, in a byte for each straight direction. Its low bits are the moves
// to the next jump point, 0 if a wall comes first. Its high bit tells of the sweep with the same number modulo 4:
// whether that passes through the cell with nothing to stop it.
type outlook uint32

// farthest stands for that many moves or more.
const farthest = 127

const allDistances outlook = 0x7f7f7f7f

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
	graph *Graph
	rules *jumpRules
	ahead []outlook
	// For each value of around: the sweeps that pass, the rays that can start, and the rays that stop.
	passing, open, stops [256]outlook
}

// jumpable reports whether jump point search is optimal on the graph.
func (g *Graph) jumpable() bool {
	return g.uniform() && (g.rule == grid.Four || g.metric.straight < g.metric.diagonal && g.metric.diagonal < 2*g.metric.straight)
}

func newJumpTable(g *Graph) *jumpTable {
	t := &jumpTable{graph: g, rules: jumpRulesFor(g.rule), ahead: make([]outlook, g.size())}
	for around := range t.passing {
		t.open[around] = distancesOf[grid.DirectionSet(around)&t.rules.rays]
		t.stops[around] = distancesOf[t.rules.stops[around]&t.rules.rays]
		for sweeps := g.moves[around] & t.rules.sweeps &^ t.rules.stops[around]; sweeps != 0; sweeps = sweeps.Rest() {
			t.passing[around] |= passingBit(sweeps.First())
		}
	}
	// What a ray meets follows from what it meets one cell on, so each pass runs against two of the rays.
	for y := range g.grid.Height() {
		first, end := g.span(g.bounds(), y)
		above, row := first-g.stride, t.ahead[first:end]
		aheadAbove, aroundAbove, around := t.ahead[above:][:len(row)], g.around[above:][:len(row)], g.around[first:][:len(row)]
		var west outlook
		for x, open := range around {
			row[x] = t.passing[open] | (t.oneBack(aheadAbove[x], aroundAbove[x])&distanceBits(grid.North)|west)&t.open[open]
			west = t.oneBack(row[x], open) & distanceBits(grid.West)
		}
	}
	for y := g.grid.Height() - 1; y >= 0; y-- {
		first, end := g.span(g.bounds(), y)
		below, row := first+g.stride, t.ahead[first:end]
		aheadBelow, aroundBelow, around := t.ahead[below:][:len(row)], g.around[below:][:len(row)], g.around[first:][:len(row)]
		var east outlook
		for x, open := range slices.Backward(around) {
			row[x] |= (t.oneBack(aheadBelow[x], aroundBelow[x])&distanceBits(grid.South) | east) & t.open[open]
			east = t.oneBack(row[x], open) & distanceBits(grid.East)
		}
	}
	return t
}

// oneBack returns each ray's distance from one move before a cell, all four at once.
func (t *jumpTable) oneBack(ahead outlook, around grid.DirectionSet) outlook {
	const ones = 0x01010101
	ahead &= allDistances
	counting := ((ahead + allDistances) &^ (ahead + ones)) >> 7 & ones // neither 0 nor farthest
	return (ahead+counting)&^t.stops[around] | t.stops[around]&ones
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
			t.ahead[cell] = t.ahead[cell]&allDistances | t.passing[g.around[cell]]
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
	g, was := t.graph, t.ahead[cell]
	t.ahead[cell] &^= distanceBits(d)
	if next := cell + g.offset[d]; g.around[cell].Has(d) {
		t.ahead[cell] |= t.oneBack(t.ahead[next], g.around[next]) & t.open[g.around[cell]] & distanceBits(d)
	}
	return t.ahead[cell] != was
}
