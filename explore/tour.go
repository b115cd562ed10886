package explore

import (
	"cmp"
	"math"
	"slices"

	"example.com/clew/grid"
)

// Tour cuts the border of the unknown into pieces, orders the nearer ones into a short tour, and heads for a place from
// which the first can be seen on the way to the second. It follows that for a few moves, and plans again.
type Tour struct {
	belief *Belief
	reach  float32 // the sensor's range
	roads  *roadmap
	pieces *pieces

	fromRobot, fromStop, beyond spread
	lastPiece                   *piece
}

// These were fitted to dungeons, floor plans and generated maps. They decide only how far the robot travels.
const (
	maxStops = 16

	// Lengths, in ranges.
	blockSide     = 0.25
	pieceLength   = 0.9
	trustedSight  = 0.9
	planEvery     = 0.4
	horizonBeyond = 4 // the nearest stop, for others
	depthBeyond   = 4 // the border, for unexplored space

	// While the known space is smaller than this, in square ranges, most of its border
	// is in view from anywhere, and a frontier within a block is quicker to clear than to plan around.
	leastArea = 0.8
	// A way through unexplored space may not be there, so it counts as longer.
	unexploredDetour = 1.4

	// The price of going to a stop first, for each cell of distance:
	priceToStop     = 0.75
	priceToSeeIt    = 0.9
	priceFromOthers = -0.15 // a remote stop is dear to come back to
	priceFromHeart  = -0.3  // and so is one far from the middle of what is unexplored
	priceOfChange   = 0.3   // from the piece of the last plan, up to one range
	// The gain from ending at a stop, for each cell of the side of the space beyond it.
	gainOfEnding = 0.3

	// The price of a viewpoint: for each cell to get there, for each that it stands back
	// from a piece one range long or from a tiny one, and for each stop that it sees.
	priceToView, priceBackFromLong, priceBackFromTiny, pricePerStopInSight = 1.12, 0.44, 0.2, -2.6
)

var (
	knownGround = terrain{known: 1}
	anyGround   = terrain{known: 1, unexplored: unexploredDetour}
)

// A stop is a piece as one plan sees it.
type stop struct {
	*piece
	distance float32 // from the robot
	area     float32 // of the unexplored space that is nearer to it than to any other
}

// Begin forgets the last map.
func (t *Tour) Begin(b *Belief) {
	reach := float64(b.robot.Range - b.disc.Reach())
	roads := newRoadmap(b, max(2, round(reach*blockSide)))
	*t = Tour{belief: b, reach: float32(reach), roads: roads, pieces: newPieces(b, roads, reach*pieceLength, round(reach*trustedSight))}
}

// Choose plans the tour afresh.
func (t *Tour) Choose(b *Belief) Choice {
	t.roads.update()
	t.pieces.update()
	if float32(b.reachable) < leastArea*t.reach*t.reach {
		if choice := (Nearest{}).Choose(b); between(b.at, choice.Target) < blockSide*t.reach {
			return choice
		}
	}
	stops := t.nearbyStops()
	t.lookBeyond(stops)
	order := shortOrder(t.distances(stops))
	first, second := stops[order[1]-1], (*piece)(nil)
	if len(stops) > 1 {
		second = stops[order[2]-1].piece
	}
	t.lastPiece = first.piece
	return Choice{
		Target: t.viewpoint(first, second, stops),
		Stale: func(moves int) bool {
			return float32(moves) >= planEvery*t.reach || !slices.ContainsFunc(first.cells, func(p grid.Point) bool { return b.space.At(p) == grid.Unknown })
		},
		Candidates: func() (candidates []Candidate) {
			for _, i := range order[1 : len(order)-1] {
				candidates = append(candidates, Candidate{stops[i-1].stop, float64(stops[i-1].distance)})
			}
			return candidates
		},
	}
}

// nearbyStops returns the nearest pieces, nearest first. Leaving out the rest keeps a plan's cost from growing with the map.
func (t *Tour) nearbyStops() (stops []stop) {
	t.fromRobot.startAt(t.roads, t.belief.at)
	horizon := far
	for id, distance := range t.fromRobot.nodes(knownGround) {
		if distance > horizon {
			break
		}
		node := &t.roads.nodes[id]
		for _, p := range t.pieces.byStop[node.block] {
			if t.roads.at(p.stop) != id {
				continue
			}
			stops, horizon = append(stops, stop{piece: p}), min(horizon, distance+horizonBeyond*t.reach*node.weight)
			if len(stops) >= maxStops {
				horizon = min(horizon, distance+t.reach/2)
			}
		}
	}
	for i := range stops {
		stops[i].distance = t.fromRobot.to(stops[i].stop)
	}
	slices.SortStableFunc(stops, func(a, b stop) int { return cmp.Compare(a.distance, b.distance) })
	return stops[:min(len(stops), maxStops)]
}

// lookBeyond shares out the unexplored space among the stops.
func (t *Tour) lookBeyond(stops []stop) {
	t.beyond.reset(t.roads)
	for i, s := range stops {
		t.beyond.offer(t.roads.at(s.middle), 0, int32(i))
	}
	for id, depth := range t.beyond.nodes(terrain{unexplored: 1}) {
		if stops[t.beyond.origin[id]].area += t.roads.nodes[id].cells; depth > depthBeyond*t.reach {
			break
		}
	}
}

// distances tables the tour's problem: the robot, each stop, and an end that stands for all that is left.
func (t *Tour) distances(stops []stop) [][]float32 {
	end := len(stops) + 1
	table := make([][]float32, end+1)
	for i := range table {
		table[i] = make([]float32, end+1)
	}
	set := func(i, j int, distance float32) { table[i][j], table[j][i] = distance, distance }
	for i, s := range stops {
		t.fromStop.startAt(t.roads, s.stop)
		for j, nearer := range stops[:i] {
			t.fromStop.extend(anyGround, nearer.stop, 0)
			set(i+1, j+1, t.fromStop.to(nearer.stop))
		}
	}
	var heart struct{ x, y, cells float32 }
	for _, id := range t.beyond.touched {
		n := &t.roads.nodes[id]
		heart.x, heart.y, heart.cells = heart.x+n.x*n.cells, heart.y+n.y*n.cells, heart.cells+n.cells
	}
	for i, s := range stops {
		var fromOthers float32
		for _, distance := range table[i+1] {
			fromOthers += distance / float32(len(stops))
		}
		toSee := s.distance
		for _, view := range s.views {
			toSee = min(toSee, t.fromRobot.to(view))
		}
		fromHeart := octile(heart.x/heart.cells-float32(s.middle.X), heart.y/heart.cells-float32(s.middle.Y))
		price := priceToStop*s.distance + priceToSeeIt*toSee + priceFromOthers*fromOthers + priceFromHeart*fromHeart
		if t.lastPiece != nil {
			price += priceOfChange * min(t.reach, between(s.middle, t.lastPiece.middle))
		}
		set(0, i+1, price)
		set(end, i+1, -gainOfEnding*float32(math.Sqrt(float64(s.area))))
	}
	return table
}

// viewpoint picks the cell from which to see the first stop.
func (t *Tour) viewpoint(first stop, second *piece, stops []stop) grid.Point {
	b := t.belief
	t.fromRobot.extend(knownGround, first.stop, t.reach)
	if second != nil {
		t.fromStop.startAt(t.roads, second.stop)
		t.fromStop.extend(anyGround, first.stop, t.reach)
	}
	inSight := map[int32]float32{}
	for _, s := range stops {
		for _, view := range s.views {
			inSight[t.roads.at(view)]++
		}
	}
	priceBack := priceBackFromTiny + (priceBackFromLong-priceBackFromTiny)*float32(len(first.cells))/t.reach
	best, _ := b.foothold(first.middle)
	least := far
	for _, view := range t.pieces.allViews(first.piece) {
		price := priceToView*t.fromRobot.to(view) + priceBack*between(view, first.stop) + pricePerStopInSight*inSight[t.roads.at(view)]
		if second != nil {
			price += t.fromStop.to(view)
		}
		if price < least && view != b.at {
			best, least = view, price
		}
	}
	return best
}
