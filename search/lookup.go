package search

import (
	"math"
	"slices"

	"example.com/clew/grid"
	"example.com/clew/search/internal/hub"
)

// A lookUp is a searcher's memory for asking an index. It holds, for each hub, the best way there from one cell.
//
// A way is one word: a stamp, the distance, and the place of the label's entry. Each query's stamp is lower than
// the last, so an old way loses every comparison, and nothing is cleared.
type lookUp struct {
	ways  []uint64
	stamp uint64
}

const (
	placeBits = 25
	placeMask = 1<<placeBits - 1
	stampUnit = 1 << (placeBits + 32)
)

// from notes the ways from a cell, by those of its exits that have some reach.
func (l *lookUp) from(x *index, exits []exit, p grid.Point, reach exit) {
	if len(l.ways) != len(x.gates) || l.stamp == 0 {
		l.ways, l.stamp = slices.Grow(l.ways[:0], len(x.gates))[:len(x.gates)], math.MaxInt64&^(stampUnit-1)
		for hub := range l.ways {
			l.ways[hub] = l.stamp
		}
	}
	l.stamp -= stampUnit
	ways := l.ways
	for _, e := range exits {
		if e < reach {
			break
		}
		gate := x.through(e)
		base := l.stamp | uint64(hubDistance(p, gate.at.point()))<<placeBits | uint64(gate.first)
		for i, hub := range x.hubs[gate.first:gate.end] {
			way := &ways[hub.Node]
			*way = min(*way, base+uint64(hub.Distance)<<placeBits+uint64(i))
		}
	}
}

// to returns the length of the best way on to another cell through any hub, and the entry of that hub on the far side.
func (l *lookUp) to(x *index, exits []exit, p grid.Point, reach exit) (distance, entry uint32, found bool) {
	best, ways := uint64(math.MaxUint64), l.ways
	for _, e := range exits {
		if e < reach {
			break
		}
		gate := x.through(e)
		best = min(best, nearest(x.hubs[gate.first:gate.end], ways)+uint64(hubDistance(p, gate.at.point()))<<placeBits+uint64(gate.first))
	}
	return uint32(best >> placeBits), uint32(best & placeMask), best < l.stamp+stampUnit
}

// nearest returns the best way through any hub of one label, with that hub's place in it.
func nearest(label []hub.Link, ways []uint64) uint64 {
	best := uint64(math.MaxInt64) &^ (stampUnit - 1)
	for i, hub := range label {
		best = min(best, (ways[hub.Node^1]>>placeBits+uint64(hub.Distance))<<placeBits|uint64(i))
	}
	return best
}

// measure returns the length of the best path from the cell that was last noted. It goes by the hub of an entry, or else directly.
func (l *lookUp) measure(x *index, g *Graph, from, to grid.Point) (distance, entry uint32, byHub, found bool) {
	direct := hubDistance(from, to)
	if distance, entry, found = l.to(x, x.exits.of(g, to), to, reachOf(direct)); (!found || distance > direct) && g.clearWay(from, to) {
		return direct, 0, false, true
	}
	return distance, entry, found, found
}

// clearWay reports whether the way between two cells that goes diagonally first is open.
func (g *Graph) clearWay(from, to grid.Point) bool {
	for _, end := range [...]grid.Point{bend(from, to), to} {
		d := direction(from, end)
		for cell, last := g.index(from), g.index(end); cell != last; cell += g.offset[d] {
			if !g.moves[g.around[cell]].Has(d) {
				return false
			}
		}
		from = end
	}
	return true
}

// costOf converts a distance. Only one count of diagonals leaves a whole number of straight moves.
func (g *Graph) costOf(distance uint32) cost {
	const inverse = 19601 // of hubDiagonal, modulo hubStraight
	diagonals := cost(distance%hubStraight) * inverse % hubStraight
	return 2 * g.lightest * (diagonals*g.metric.diagonal + (cost(distance)-diagonals*hubDiagonal)/hubStraight*g.metric.straight)
}

// consult answers the query from the index.
func (s *Searcher) consult(x *index) Outcome {
	g, from, to := s.graph, s.query.From, s.goals.points[0]
	s.lookUp.from(x, x.exits.of(g, from), from, reachOf(hubDistance(from, to)))
	distance, entry, byHub, found := s.lookUp.measure(x, g, from, to)
	total := g.costOf(distance)
	if !found {
		return Separate
	} else if total > s.limit {
		return CostLimit
	}
	if !byHub {
		s.result.Path = append(s.result.Path, from).Extend(bend(from, to)).Extend(to)
	} else {
		s.result.Path = x.appendPath(s.result.Path, from, to, uint32(s.lookUp.ways[x.hubs[entry].Node^1]&placeMask), entry)
	}
	s.result.Cost = g.metric.float(total)
	return Found
}
