// Package hub labels a graph so that a shortest path is found by comparing two short lists.
//
// Each node's label has some hubs that it can reach, with their distances. Every shortest path passes
// through a hub that is in the labels of both its ends. The labels are built by pruned landmark labelling
// (Akiba, Iwata and Yoshida, 2013), in an order chosen from sampled paths (Delling, Goldberg, Pajor and Werneck, 2014).
package hub

import (
	"context"
	"errors"
	"math"

	"example.com/clew/internal/parallel"
)

// A Graph has each node's edges. Nodes come in pairs: n and n^1 are one place, passed in opposite directions.
// So the way from a to b is the way from b^1 to a^1 backward, and one label serves a node for leaving and its twin for arriving.
type Graph [][]Link

// A Link is a node, and the distance to it.
type Link struct{ Node, Distance uint32 }

// maxDistance is the greatest in a label.
const maxDistance = 1<<29 - 1

// Labels holds every label, one after another.
type Labels struct {
	// First has where each node's begins, and then the end of the last.
	First []uint32
	Hubs  []Link
	// Steps has, for each of those, the node whose label it is in, and where the next node on the way has the same hub. At the hub that is itself.
	Steps []Step
}

// A Step is one node of the way to a hub.
type Step struct{ Node, Next uint32 }

// The reasons for giving up.
var (
	ErrTooMany = errors.New("it would pass its memory budget")
	errTooFar  = errors.New("the map's paths are too long")
)

type builder struct {
	graph   Graph
	labels  [][]Link
	steps   [][]Step // with Next counted within the next node's label, and Node that next node
	isHub   []bool
	hubs    int
	room    int
	growers []*grower
}

// Build labels a graph with at most some hubs in all, on all cores. The result does not depend on how many there are.
func Build(ctx context.Context, graph Graph, most int, progress func(share float64)) (*Labels, error) {
	nodes := len(graph)
	b := &builder{graph: graph, labels: make([][]Link, nodes), steps: make([][]Step, nodes), isHub: make([]bool, nodes/2), room: most}
	for range parallel.Workers() {
		b.growers = append(b.growers, newGrower(b))
	}
	for roots := shuffledNodes(nodes); b.hubs < nodes/2; {
		before := b.room
		chosen, err := b.choose(ctx, roots)
		for len(chosen) > 0 && err == nil {
			// Hubs of one batch do not prune each other. That matters less, the later they come.
			batch := min(1+b.hubs/32, len(chosen))
			err, chosen = b.add(ctx, chosen[:batch]), chosen[batch:]
			progress(math.Log(float64(b.hubs)) / math.Log(float64(nodes)))
		}
		if err != nil {
			return nil, err
		}
		// Rounds shrink slowly: on every map tried, those to come add some three times what this one did, or more.
		if b.hubs < nodes/4 && 3*(before-b.room) > b.room {
			return nil, ErrTooMany
		}
	}
	return b.pack(), nil
}

// add makes hubs of some pairs of nodes.
func (b *builder) add(ctx context.Context, pairs []uint32) error {
	roots := make([]uint32, 0, 2*len(pairs))
	for _, pair := range pairs {
		roots, b.isHub[pair] = append(roots, 2*pair, 2*pair+1), true
	}
	trees, err := b.grow(ctx, roots)
	if err != nil {
		return err
	}
	b.hubs += len(pairs)
	var places []uint32
	for _, t := range trees {
		if b.room -= len(t); b.room < 0 {
			return ErrTooMany
		}
		places = places[:0]
		for _, twig := range t {
			if twig.Distance > maxDistance {
				return errTooFar
			}
			node := twig.Node ^ 1
			places = append(places, uint32(len(b.labels[node])))
			b.labels[node] = append(b.labels[node], Link{t[0].Node ^ 1, twig.Distance})
			b.steps[node] = append(b.steps[node], Step{t[twig.parent].Node ^ 1, places[twig.parent]})
		}
	}
	return nil
}

func (b *builder) grow(ctx context.Context, roots []uint32) ([]tree, error) {
	trees := make([]tree, len(roots))
	return trees, parallel.For(ctx, len(b.growers), len(roots), func(worker, i int) { trees[i] = b.growers[worker].grow(roots[i]) })
}

func (b *builder) pack() *Labels {
	l := &Labels{First: make([]uint32, len(b.labels)+1)}
	for node, label := range b.labels {
		l.First[node+1] = l.First[node] + uint32(len(label))
	}
	total := l.First[len(b.labels)]
	l.Hubs, l.Steps = make([]Link, 0, total), make([]Step, 0, total)
	for node, label := range b.labels {
		l.Hubs = append(l.Hubs, label...)
		for _, s := range b.steps[node] {
			l.Steps = append(l.Steps, Step{uint32(node), l.First[s.Node] + s.Next})
		}
	}
	return l
}
