package search

import (
	"context"

	"example.com/clew/grid"
	"example.com/clew/internal/parallel"
	"example.com/clew/search/internal/hub"
)

// Under the rule Eight, a shortest path can be pulled taut, and then it bends only at the cells diagonally off walls' corners.
// It brushes past such a corner: with the wall to the north-west or south-east it is heading north-east or south-west, and
// the other way about. So there are two slants of corner, and each corner is two nodes, one for each direction of passing it.
// A quadrant is named by its diagonal. This is a subgoal graph (Uras, Koenig and Hernández, 2013) that keeps only taut paths.

const slants = 2

func slantOf(quadrant grid.Direction) int { return int(quadrant % slants) }

// A cornerMap finds the corners that a path can go to first.
type cornerMap struct {
	graph *Graph
	// places has each corner, and passing the quadrant into which its even node leads.
	places  []place
	passing []grid.Direction
	cells   [slants][]cornerCell
}

type cornerCell struct {
	corner uint32 // its number plus 1, or 0
	// The moves to the next corner in each straight direction, and along each of the slant's two diagonals to the next cell that is or sees one; or 0.
	straight [4]uint16
	diagonal [2]uint16
}

func newCornerMap(ctx context.Context, g *Graph) (*cornerMap, error) {
	c := &cornerMap{graph: g, cells: [slants][]cornerCell{make([]cornerCell, g.size()), make([]cornerCell, g.size())}}
	var kinds [256][slants]bool
	for around := range kinds {
		for d := grid.NorthEast; d < grid.Directions; d++ {
			if one, other := d.Sides(); grid.DirectionSet(around)&(d.Set()|one.Set()|other.Set()) == one.Set()|other.Set() {
				kinds[around][1-slantOf(d)] = true
			}
		}
	}
	for cell, around := range g.around {
		for slant := 0; slant < slants && kinds[around] != [slants]bool{} && g.weight[cell] != 0; slant++ {
			if kinds[around][slant] {
				c.places, c.passing = append(c.places, placeOf(g.point(cell))), append(c.passing, grid.NorthEast+grid.Direction(slant))
				c.cells[slant][cell].corner = uint32(len(c.places))
			}
		}
	}
	return c, parallel.For(ctx, parallel.Workers(), slants, func(_, slant int) {
		for d := range grid.NorthEast {
			c.measure(slant, d)
		}
		c.measure(slant, grid.NorthEast+grid.Direction(slant))
		c.measure(slant, grid.SouthWest+grid.Direction(slant))
	})
}

// measure fills in one direction, each cell from the next one that way.
func (c *cornerMap) measure(slant int, d grid.Direction) {
	g, cells, offset := c.graph, c.cells[slant], c.graph.offset[d]
	one, other := d.Sides()
	cell, end, step := 0, len(cells), 1
	if offset > 0 {
		cell, end, step = len(cells)-1, -1, -1
	}
	for ; cell != end; cell += step {
		if g.weight[cell] == 0 || !g.moves[g.around[cell]].Has(d) {
			continue
		}
		here, next := &cells[cell], &cells[cell+offset]
		moves, beyond, stops := &here.straight[d%4], next.straight[d%4], next.corner != 0
		if d.Diagonal() {
			moves, beyond, stops = &here.diagonal[d%4/2], next.diagonal[d%4/2], stops || next.straight[one]|next.straight[other] != 0
		}
		if stops {
			*moves = 1
		} else if beyond != 0 {
			*moves = beyond + 1
		}
	}
}

func (c *cornerMap) node(cell int, quadrant grid.Direction) exit {
	return exit(2*(c.cells[slantOf(quadrant)][cell].corner-1)) + exit(quadrant%4/2)
}

// appendStraight adds the first corner in a straight direction that can be passed into a quadrant.
func (c *cornerMap) appendStraight(nodes []exit, cell int, d, quadrant grid.Direction) []exit {
	if moves := int(c.cells[slantOf(quadrant)][cell].straight[d]); moves != 0 {
		return append(nodes, c.node(cell+moves*c.graph.offset[d], quadrant))
	}
	return nodes
}

// appendQuadrant adds those that are reached diagonally and then straight, with no other corner on any way there that is as short.
func (c *cornerMap) appendQuadrant(nodes []exit, cell int, quadrant grid.Direction) []exit {
	cells := c.cells[slantOf(quadrant)]
	one, other := quadrant.Sides()
	const none = 1<<16 - 1 // which 0 becomes, less 1
	for nearestOne, nearestOther := uint16(none), uint16(none); ; {
		here := &cells[cell]
		if moves := here.straight[one] - 1; moves < nearestOne {
			nodes, nearestOne = c.appendStraight(nodes, cell, one, quadrant), moves
		}
		if moves := here.straight[other] - 1; moves < nearestOther {
			nodes, nearestOther = c.appendStraight(nodes, cell, other, quadrant), moves
		}
		moves := int(here.diagonal[quadrant%4/2])
		if moves == 0 {
			return nodes
		}
		if cell += moves * c.graph.offset[quadrant]; cells[cell].corner != 0 {
			return append(nodes, c.node(cell, quadrant))
		}
	}
}

// links returns the graph of taut paths. One leaves its quadrant only along the quadrant's edge.
func (c *cornerMap) links() hub.Graph {
	graph := make(hub.Graph, 2*len(c.places))
	var next []exit
	for node := range graph {
		at, quadrant := c.places[node/2].point(), c.passing[node/2]+grid.Direction(node%2*2)
		cell := c.graph.index(at)
		one, other := quadrant.Sides()
		next = c.appendQuadrant(next[:0], cell, quadrant)
		next = c.appendStraight(next, cell, one, grid.NorthEast+(one+3)%4)
		next = c.appendStraight(next, cell, other, grid.NorthEast+other)
		graph[node] = make([]hub.Link, len(next))
		for i, to := range next {
			graph[node][i] = hub.Link{Node: uint32(to), Distance: hubDistance(at, c.places[to/2].point())}
		}
	}
	return graph
}
