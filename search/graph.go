package search

import (
	"errors"
	"fmt"
	"image"
	"math"
	"sync"
	"sync/atomic"

	"example.com/clew/grid"
)

// A Unit describes who is moving. The zero Unit is a point that pays the map's own weights.
type Unit struct {
	// Terrain says what a cell of the map is to this unit: a weight, or grid.Blocked.
	// It is asked once for each value of Cell, grid.Unknown included. Nil changes nothing.
	Terrain func(grid.Cell) grid.Cell
	// Radius, in cells, keeps a disc on the path clear of what it cannot cross and of the map's edge.
	// A disc cannot cut corners, so any radius turns the rules 8-cut and 8-any into 8.
	Radius float64
}

// A Graph is a grid as one kind of unit moves on it. It holds what searchers share,
// follows the grid's edits by itself, and is safe for use by many goroutines.
type Graph struct {
	grid     *grid.Grid
	weightOf [grid.Unknown + 1]uint8
	radius   float64
	disc     grid.Disc

	// Cells are numbered row by row inside a blocked border, so every cell has eight neighbours.
	stride int
	offset [grid.Directions]int

	mu      sync.Mutex
	current atomic.Uint64 // the grid's revision that the fields below reflect, plus one

	rule               grid.Rule
	metric             metric
	moves              [256]grid.DirectionSet // the legal moves for each value of around
	weight             []uint8                // 0 where the unit cannot be
	around             []grid.DirectionSet    // the neighbours where it can be
	census             grid.Census            // of weight
	lightest, heaviest cost

	// These are built when a search first needs them.
	jumps   atomic.Pointer[jumpTable]
	regions atomic.Pointer[regions]

	indexing chan struct{} // full while an index is being built
	hubs     atomic.Pointer[index]
}

// NewGraph returns the graph on which the unit moves. The work on the map is left to the first search.
func NewGraph(g *grid.Grid, unit Unit) (*Graph, error) {
	if !(unit.Radius >= 0) || math.IsInf(unit.Radius, 1) {
		return nil, errors.New("a radius must be a number, zero or more")
	}
	graph := &Graph{grid: g, indexing: make(chan struct{}, 1), radius: unit.Radius, disc: grid.NewDisc(unit.Radius), stride: strideFor(g.Width())}
	for c := range grid.Unknown + 1 {
		seen := c
		if unit.Terrain != nil {
			seen = unit.Terrain(c)
		}
		if seen > grid.Unknown {
			return nil, fmt.Errorf("terrain %d has weight %d for this unit: the limit is %d", c, seen, grid.MaxWeight)
		}
		if seen.Passable() {
			graph.weightOf[c] = uint8(seen)
		}
	}
	for d := range grid.Directions {
		graph.offset[d] = d.Offset().Y*graph.stride + d.Offset().X
	}
	return graph, nil
}

// strideFor keeps rows away from multiples of 128 cells, which would crowd a column into a few cache sets.
func strideFor(width int) int {
	stride := width + 2
	if past := (stride + 8) % 128; past < 16 && stride > 128 {
		stride += 16 - past
	}
	return stride
}

func (g *Graph) size() int                  { return g.stride * (g.grid.Height() + 2) }
func (g *Graph) index(p grid.Point) int     { return (p.Y+1)*g.stride + p.X + 1 }
func (g *Graph) point(cell int) grid.Point  { return grid.Pt(cell%g.stride-1, cell/g.stride-1) }
func (g *Graph) bounds() image.Rectangle    { return image.Rect(0, 0, g.grid.Width(), g.grid.Height()) }
func (g *Graph) passable(p grid.Point) bool { return g.grid.Contains(p) && g.weight[g.index(p)] != 0 }
func (g *Graph) uniform() bool              { return g.lightest == g.heaviest }

// Passable reports whether the unit can be at p.
func (g *Graph) Passable(p grid.Point) bool {
	g.catchUp()
	return g.passable(p)
}

// moveCost is the cost of the move from a cell in direction d.
func (g *Graph) moveCost(cell int, d grid.Direction) cost {
	return g.metric.length(d) * (cost(g.weight[cell]) + cost(g.weight[cell+g.offset[d]]))
}

// dearestMove bounds the cost of any one move.
func (g *Graph) dearestMove() cost { return 2 * g.heaviest * g.metric.diagonal }

// catchUp brings the graph up to date with its grid.
func (g *Graph) catchUp() {
	wanted := g.grid.Revision() + 1
	if g.current.Load() == wanted {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	had := g.current.Load()
	if had == wanted {
		return
	}
	if edits, known := g.grid.EditsSince(had - 1); had != 0 && known && g.mendingPays(len(edits)) {
		for _, p := range edits {
			g.mend(p)
		}
	} else {
		g.rebuild()
	}
	lightest, heaviest := g.census.Weights()
	g.lightest, g.heaviest = cost(lightest), cost(heaviest)
	g.current.Store(wanted)
}

func (g *Graph) mendingPays(edits int) bool {
	side := 4*g.disc.Reach() + 8
	return edits <= 8 || edits*side*side < g.size()
}

func (g *Graph) rebuild() {
	g.rule = g.grid.Rule()
	if g.disc != nil && g.rule != grid.Four {
		g.rule = grid.Eight
	}
	g.metric = newMetric(g.grid.Diagonal())
	if g.rule == grid.Four {
		g.metric = newMetric(2) // so that the octile distance is Manhattan's
	}
	for around := range g.moves {
		g.moves[around] = g.rule.Moves(grid.DirectionSet(around))
	}
	if g.weight == nil {
		g.weight, g.around = make([]uint8, g.size()), make([]grid.DirectionSet, g.size())
	}
	g.weigh(g.bounds())
	g.census = grid.Census{}
	g.count(g.bounds(), +1)
	g.link(g.bounds())
	g.jumps.Store(nil)
	g.regions.Store(nil)
}

// mend follows the edit of one cell.
func (g *Graph) mend(p grid.Point) {
	touched := image.Rect(p.X, p.Y, p.X+1, p.Y+1).Inset(-g.disc.Reach()).Intersect(g.bounds())
	wasOpen := g.weight[g.index(p)] != 0
	g.count(touched, -1)
	g.weigh(touched)
	g.count(touched, +1)
	if g.disc.Reach() == 0 && wasOpen == (g.weight[g.index(p)] != 0) {
		return
	}
	touched = touched.Inset(-1).Intersect(g.bounds())
	g.link(touched)
	g.regions.Store(nil)
	if jumps := g.jumps.Load(); jumps != nil {
		jumps.update(touched)
	}
}

// span returns the range of cell numbers in row y of an area.
func (g *Graph) span(area image.Rectangle, y int) (first, end int) {
	first = g.index(grid.Pt(area.Min.X, y))
	return first, first + area.Dx()
}

func (g *Graph) weigh(area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		first, end := g.span(area, y)
		weights := g.weight[first:end]
		for x, c := range g.grid.Row(y)[area.Min.X:area.Max.X] {
			weights[x] = g.weightOf[c]
		}
	}
	if g.disc.Reach() > 0 {
		g.keepClear(area)
	}
}

func (g *Graph) count(area image.Rectangle, sign int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		first, end := g.span(area, y)
		for row := g.weight[first:end]; len(row) > 0; {
			run := 1
			for run < len(row) && row[run] == row[0] {
				run++
			}
			g.census[row[0]] += sign * run
			row = row[run:]
		}
	}
}

// link works out around from weight, sliding a window of three columns along each row.
func (g *Graph) link(area image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		first, end := g.span(area, y)
		row := g.weight[first-1 : end+1]
		above, below := g.weight[first-1-g.stride:][:len(row)], g.weight[first-1+g.stride:][:len(row)]
		around := g.around[first:end]
		var window uint
		for x := range row {
			window = window>>3 | isOpen(above[x])<<6 | isOpen(row[x])<<7 | isOpen(below[x])<<8
			if x >= 2 {
				around[x-2] = aroundWindow[window%512]
			}
		}
	}
}

func isOpen(weight uint8) uint { return (uint(weight) + 255) >> 8 }

// aroundWindow turns three columns of three bits into the open neighbours of an open middle cell.
var aroundWindow = func() (table [512]grid.DirectionSet) {
	for window := range table {
		for d := range grid.Directions {
			if bit := 4 + 3*d.Offset().X + d.Offset().Y; (window>>4)&(window>>bit)&1 != 0 {
				table[window] |= d.Set()
			}
		}
	}
	return table
}()

// shared returns a part of the graph that is built on demand, once for all searchers.
func shared[T any](g *Graph, part *atomic.Pointer[T], build func(*Graph) *T) *T {
	if built := part.Load(); built != nil {
		return built
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if part.Load() == nil {
		part.Store(build(g))
	}
	return part.Load()
}
