package search

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"example.com/clew/grid"
	"example.com/clew/internal/parallel"
	"example.com/clew/search/internal/hub"
)

// A gate is a node of the corners' graph, with all that a query needs of it in one place.
type gate struct {
	at         place
	first, end uint32 // its label
}

// An exit is a gate that a path from some cell can go to first. Most lead only to nooks nearby, so it also says what a query can pass over.
//
//	bits 0 to 19   the gate
//	bits 20 to 26  how many of its label's first hubs are better reached by other exits
//	bits 27 to 31  its reach, which bounds the length of the best paths that need it
type exit uint32

const gateBits, skipBits = 20, 7

// through returns as much of an exit's gate as it needs.
func (x *index) through(e exit) gate {
	g := x.gates[e%(1<<gateBits)]
	g.first += uint32(e>>gateBits) % (1 << skipBits)
	return g
}

// reachOf rounds a distance down to five bits that keep its order: half an octave, from one move up.
func reachOf(distance uint32) exit {
	halfOctaves := func(d uint32) uint32 { return math.Float32bits(float32(d)) >> 22 }
	return exit(min(halfOctaves(max(distance, hubStraight))-halfOctaves(hubStraight), 31)) << (gateBits + skipBits)
}

// exitTable has each cell's exits, the farthest-reaching first. They are in its row's list, from first[cell] to the next cell's.
type exitTable struct {
	rows  [][]exit
	first []uint32
}

func (t *exitTable) of(g *Graph, p grid.Point) []exit {
	cell := g.index(p)
	return t.rows[p.Y][t.first[cell]:t.first[cell+1]]
}

// list finds the exits, within some bytes. It returns how many it used, and for each gate the farthest that any cell has to go to it.
func (t *exitTable) list(ctx context.Context, corners *cornerMap, room int) (bytes int, sight []uint32, err error) {
	g := corners.graph
	t.rows, t.first = make([][]exit, g.grid.Height()), make([]uint32, g.size())
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var used atomic.Int64
	lists, sights := make([][]exit, parallel.Workers()), make([][]uint32, parallel.Workers())
	for worker := range sights {
		sights[worker] = make([]uint32, 2*len(corners.places))
	}
	err = parallel.For(ctx, len(lists), len(t.rows), func(worker, y int) {
		first, end := g.span(g.bounds(), y)
		list, sight := lists[worker][:0], sights[worker]
		for cell := first; cell < end; cell++ {
			for quadrant := grid.NorthEast; quadrant < grid.Directions && g.weight[cell] != 0; quadrant++ {
				list = corners.appendQuadrant(list, cell, quadrant)
			}
			for _, e := range list[t.first[cell]:] {
				sight[e] = max(sight[e], hubDistance(grid.Pt(cell-first, y), corners.places[e/2].point()))
			}
			t.first[cell+1] = uint32(len(list))
		}
		if t.rows[y], lists[worker] = slices.Clone(list), list; used.Add(4*int64(len(list))) > int64(room) {
			stop(hub.ErrTooMany)
		}
	})
	for _, other := range sights[1:] {
		for node, distance := range other {
			sights[0][node] = max(sights[0][node], distance)
		}
	}
	return int(used.Load()), sights[0], err
}

// rankExits finds the hubs to which each exit is the best way, and sorts a cell's exits by how far a path can go by those.
func (x *index) rankExits(ctx context.Context, g *Graph, sight []uint32) error {
	beyond := make([]uint32, len(x.gates)) // how far a path can go on from each hub
	for node, gate := range x.gates {
		for _, hub := range x.hubs[gate.first:gate.end] {
			beyond[hub.Node^1] = max(beyond[hub.Node^1], hub.Distance+sight[node])
		}
	}
	lookUps := make([]lookUp, parallel.Workers())
	return parallel.For(ctx, len(lookUps), g.grid.Height(), func(worker, y int) {
		l := lookUps[worker]
		for p := grid.Pt(0, y); p.X < g.grid.Width(); p.X++ {
			exits := x.exits.of(g, p)
			if len(exits) == 0 {
				continue
			}
			l.from(x, exits, p, 0)
			for i, e := range exits {
				exits[i] |= l.useOf(x, x.gates[e], beyond)
			}
			slices.Sort(exits)
			slices.Reverse(exits)
		}
		lookUps[worker] = l
	})
}

// useOf leaves out a hub that is nearer from its other side, since no best path passes it this way.
func (l *lookUp) useOf(x *index, gate gate, beyond []uint32) exit {
	label, farthest := x.hubs[gate.first:gate.end], uint32(0)
	skip := min(len(label), 1<<skipBits-1)
	for i, hub := range label {
		if way := l.ways[hub.Node]; way&placeMask == uint64(gate.first)+uint64(i) && way>>placeBits <= l.ways[hub.Node^1]>>placeBits {
			skip, farthest = min(skip, i), max(farthest, uint32(way>>placeBits)+beyond[hub.Node])
		}
	}
	return reachOf(farthest) | exit(skip)<<gateBits
}
