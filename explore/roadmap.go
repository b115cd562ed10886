package explore

import (
	"image"
	"math"
	"slices"

	"example.com/clew/grid"
)

// A roadmap is a coarse graph of the belief, on which many distances are cheap to estimate. The map is cut
// into square blocks, and each connected patch of reachable, or of unexplored, cells in a block is a node.
type roadmap struct {
	belief       *Belief
	side, across int // of a block, and blocks in a row
	nodeOf       []int32
	nodes        []roadNode // 0 stands for solid cells
	spare        []int32
	inBlock      [][]int32
	isStale      []bool
	stale        []int
	patch        []grid.Point
}

type roadNode struct {
	x, y, weight float32 // the means over its cells
	cells        float32
	known        bool
	block        int32
	roads        []road
}

type road struct {
	to     int32
	length float32
}

func newRoadmap(b *Belief, side int) *roadmap {
	across, down := (b.space.Width()+side-1)/side, (b.space.Height()+side-1)/side
	r := &roadmap{
		belief: b, side: side, across: across, nodeOf: make([]int32, len(b.marks)), nodes: make([]roadNode, 1),
		inBlock: make([][]int32, across*down), isStale: make([]bool, across*down),
	}
	for block := range r.inBlock {
		r.stale, r.isStale[block] = append(r.stale, block), true
	}
	return r
}

func (r *roadmap) at(p grid.Point) int32 {
	if !r.belief.space.Contains(p) {
		return 0
	}
	return r.nodeOf[r.belief.index(p)]
}

func (r *roadmap) blockOf(p grid.Point) int { return p.Y/r.side*r.across + p.X/r.side }

func (r *roadmap) area(block int) image.Rectangle {
	corner := image.Pt(block%r.across, block/r.across).Mul(r.side)
	return image.Rectangle{corner, corner.Add(image.Pt(r.side, r.side))}.Intersect(image.Rect(0, 0, r.belief.space.Width(), r.belief.space.Height()))
}

// update rebuilds the blocks in which cells have changed.
func (r *roadmap) update() {
	for _, p := range r.belief.Changes() {
		if block := r.blockOf(p); !r.isStale[block] {
			r.stale, r.isStale[block] = append(r.stale, block), true
		}
	}
	for _, block := range r.stale {
		r.demolish(block)
	}
	for _, block := range r.stale {
		r.findPatches(block)
	}
	for _, block := range r.stale {
		r.buildRoads(block)
		r.isStale[block] = false
	}
	r.stale = r.stale[:0]
}

func (r *roadmap) demolish(block int) {
	for _, id := range r.inBlock[block] {
		for _, out := range r.nodes[id].roads {
			other := &r.nodes[out.to]
			other.roads = slices.DeleteFunc(other.roads, func(back road) bool { return back.to == id })
		}
		r.nodes[id], r.spare = roadNode{roads: r.nodes[id].roads[:0]}, append(r.spare, id)
	}
	r.inBlock[block] = r.inBlock[block][:0]
	area := r.area(block)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		clear(r.nodeOf[r.belief.index(grid.Pt(area.Min.X, y)):][:area.Dx()])
	}
}

func (r *roadmap) findPatches(block int) {
	area := r.area(block)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if seed := grid.Pt(x, y); r.at(seed) == 0 && r.belief.space.At(seed) != grid.Blocked {
				r.inBlock[block] = append(r.inBlock[block], r.addPatch(seed, area))
			}
		}
	}
}

// addPatch makes a node of the cells of an area that are joined to a seed and of its kind.
func (r *roadmap) addPatch(seed grid.Point, area image.Rectangle) int32 {
	if len(r.spare) == 0 {
		r.spare, r.nodes = append(r.spare, int32(len(r.nodes))), append(r.nodes, roadNode{})
	}
	b, id := r.belief, r.spare[len(r.spare)-1]
	known, sum, weights := b.Reachable(seed), grid.Point{}, 0
	r.spare, r.patch, r.nodeOf[b.index(seed)] = r.spare[:len(r.spare)-1], append(r.patch[:0], seed), id
	for i := 0; i < len(r.patch); i++ {
		sum, weights = sum.Add(r.patch[i]), weights+max(1, int(b.space.At(r.patch[i])%grid.Unknown))
		for p := range sides(r.patch[i]) {
			if image.Point(p).In(area) && r.nodeOf[b.index(p)] == 0 && b.space.At(p) != grid.Blocked && b.Reachable(p) == known {
				r.nodeOf[b.index(p)], r.patch = id, append(r.patch, p)
			}
		}
	}
	count := float32(len(r.patch))
	r.nodes[id] = roadNode{float32(sum.X) / count, float32(sum.Y) / count, float32(weights) / count, count, known, int32(r.blockOf(seed)), r.nodes[id].roads}
	return id
}

// buildRoads joins a block's nodes to those that they share a side with, and to their own kind across a free corner.
func (r *roadmap) buildRoads(block int) {
	area, mixed := r.area(block), len(r.inBlock[block]) > 1
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p := grid.Pt(x, y)
			id, onRow, onColumn := r.at(p), y == area.Min.Y || y == area.Max.Y-1, x == area.Min.X || x == area.Max.X-1
			if id == 0 || !mixed && !onRow && !onColumn {
				continue
			}
			for side := range sides(p) {
				r.join(id, r.at(side))
			}
			for d := straight; d < grid.Directions && onRow && onColumn; d++ {
				one, other := d.Sides()
				if r.alike(id, p.Step(one)) && r.alike(id, p.Step(other)) && r.alike(id, p.Step(d)) {
					r.join(id, r.at(p.Step(d)))
				}
			}
		}
	}
}

func (r *roadmap) alike(id int32, p grid.Point) bool {
	return r.at(p) != 0 && r.nodes[r.at(p)].known == r.nodes[id].known
}

func (r *roadmap) join(a, b int32) {
	if b == 0 || a == b {
		return
	}
	from, to := &r.nodes[a], &r.nodes[b]
	for _, out := range from.roads {
		if out.to == b {
			return
		}
	}
	length := octile(from.x-to.x, from.y-to.y) * (from.weight + to.weight) / 2
	from.roads, to.roads = append(from.roads, road{b, length}), append(to.roads, road{a, length})
}

func octile(dx, dy float32) float32 {
	dx, dy = max(dx, -dx), max(dy, -dy)
	return max(dx, dy) + (math.Sqrt2-1)*min(dx, dy)
}

func between(a, b grid.Point) float32 { return octile(float32(a.X-b.X), float32(a.Y-b.Y)) }

// costTo is that of going straight from the node's middle to a cell nearby.
func (n *roadNode) costTo(p grid.Point) float32 {
	return n.weight * octile(n.x-float32(p.X), n.y-float32(p.Y))
}
