package hub

import "slices"

// A tree has the shortest paths from a root that no hub yet covers. A twig comes after its parent, and the root is its own.
type tree []twig

type twig struct {
	Link
	parent uint32
}

// A grower is one worker's memory for Dijkstra's algorithm.
type grower struct {
	*builder
	best    []twig
	toHub   []uint32 // twice the root's distance to each hub, or 1 more if that is its twin's
	waiting heap
	touched []uint32
	tree    tree
}

const far = 1 << 31

func newGrower(b *builder) *grower {
	nodes := len(b.graph)
	return &grower{builder: b, best: slices.Repeat([]twig{{Link: Link{Distance: far}}}, nodes), toHub: slices.Repeat([]uint32{far}, nodes)}
}

func (g *grower) grow(root uint32) tree {
	for twin := range uint32(2) {
		for _, hub := range g.labels[root^twin] {
			g.toHub[hub.Node^1] = min(g.toHub[hub.Node^1], 2*hub.Distance+twin)
		}
	}
	g.tree, g.touched = g.tree[:0], g.touched[:0]
	for g.offer(twig{Link: Link{Node: root}}); len(g.waiting) > 0; {
		distance, node := g.waiting.pop()
		if distance > g.best[node].Distance || g.covered(node, distance) {
			continue
		}
		if g.tree = append(g.tree, g.best[node]); distance > maxDistance {
			g.waiting = g.waiting[:0] // that is enough to give up on
			break
		}
		for _, edge := range g.graph[node] {
			g.offer(twig{Link{edge.Node, distance + edge.Distance}, uint32(len(g.tree) - 1)})
		}
	}
	for _, node := range g.touched {
		g.best[node].Distance = far
	}
	for twin := range uint32(2) {
		for _, hub := range g.labels[root^twin] {
			g.toHub[hub.Node^1] = far
		}
	}
	return slices.Clone(g.tree)
}

func (g *grower) offer(t twig) {
	if t.Distance < g.best[t.Node].Distance {
		g.best[t.Node], g.touched = t, append(g.touched, t.Node)
		g.waiting.push(t.Distance, t.Node)
	}
}

// covered reports whether a hub gives as short a way to a node. If it passes either end in
// the other direction it must be shorter: then this way is part of no shortest path at all.
func (g *grower) covered(node, distance uint32) bool {
	for twin := range uint32(2) {
		for _, hub := range g.labels[node^1^twin] {
			if (g.toHub[hub.Node]|twin)+2*hub.Distance <= 2*distance {
				return true
			}
		}
	}
	return false
}
