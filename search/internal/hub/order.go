package hub

import (
	"context"
	"math"
	"math/rand/v2"
)

// A sample has about this many twigs for each node.
const sampleDepth = 8

func shuffledNodes(count int) []int { return rand.New(rand.NewPCG(1, 2)).Perm(count) }

// A sample is a forest of trees. Each of its twigs stands for the path from its root.
type sample struct {
	twigs []sampled
	last  []int32  // each pair's last twig, or -1
	score []uint32 // how many of the paths pass through each pair
	paths int
}

type sampled struct {
	pair                   uint32
	parent, child, sibling int32 // or -1
	samePair               int32 // the twig before
	weight                 uint32
}

// choose returns the next pairs to become hubs: each is the one on most of the sampled paths that those before it leave.
// It stops when half are covered, since by then the sample says little about the rest.
func (b *builder) choose(ctx context.Context, roots []int) ([]uint32, error) {
	s, err := b.sample(ctx, roots)
	if err != nil {
		return nil, err
	}
	var ranking heap
	rank := func(pair uint32) { ranking.push(math.MaxInt32-s.score[pair], pair) }
	for pair, isHub := range b.isHub {
		if !isHub {
			rank(uint32(pair))
		}
	}
	var chosen []uint32
	for enough := s.paths / 2; len(ranking) > 0 && (s.paths > enough || enough == 0); {
		if key, pair := ranking.pop(); key != math.MaxInt32-s.score[pair] {
			rank(pair) // its score has fallen since
		} else {
			chosen = append(chosen, pair)
			s.cover(pair)
		}
	}
	return chosen, nil
}

func (b *builder) sample(ctx context.Context, roots []int) (*sample, error) {
	s := &sample{twigs: make([]sampled, 0, (sampleDepth+2)*len(roots)), last: make([]int32, len(b.isHub)), score: make([]uint32, len(b.isHub))}
	for pair := range s.last {
		s.last[pair] = -1
	}
	var batch []uint32
	for taken, i := 0, 0; i < len(roots) && len(s.twigs) < sampleDepth*len(roots); i++ {
		// Each round begins at another root.
		if root := roots[(i+b.hubs*sampleDepth)%len(roots)]; !b.isHub[root/2] {
			batch = append(batch, uint32(root))
		}
		if len(batch) < 2+taken/4 && i+1 < len(roots) {
			continue
		}
		trees, err := b.grow(ctx, batch)
		if err != nil {
			return nil, err
		}
		for _, t := range trees {
			s.plant(t)
		}
		taken, batch = taken+len(batch), batch[:0]
	}
	return s, nil
}

func (s *sample) plant(t tree) {
	root := int32(len(s.twigs))
	for _, twig := range t {
		pair := twig.Node / 2
		s.twigs = append(s.twigs, sampled{pair: pair, parent: root + int32(twig.parent), child: -1, sibling: -1, samePair: s.last[pair], weight: 1})
		s.last[pair] = int32(len(s.twigs) - 1)
	}
	for i := int32(len(s.twigs)) - 1; i > root; i-- {
		twig := &s.twigs[i]
		parent := &s.twigs[twig.parent]
		parent.weight, parent.child, twig.sibling = parent.weight+twig.weight, i, parent.child
		s.score[twig.pair] += twig.weight
	}
	// A root is on all of its own paths, which says nothing of its worth.
	if len(t) > 0 {
		s.twigs[root].parent = -1
		s.paths += len(t) - 1
	}
}

// cover takes out the paths through a pair.
func (s *sample) cover(pair uint32) {
	for i := s.last[pair]; i >= 0; i = s.twigs[i].samePair {
		weight := s.twigs[i].weight
		for above := s.twigs[i].parent; weight > 0 && above >= 0; above = s.twigs[above].parent {
			s.lighten(above, weight)
		}
		s.fell(i)
	}
}

func (s *sample) lighten(i int32, weight uint32) {
	twig := &s.twigs[i]
	if twig.weight -= weight; twig.parent >= 0 {
		s.score[twig.pair] -= weight
	}
}

func (s *sample) fell(i int32) {
	twig := &s.twigs[i]
	if twig.weight == 0 {
		return
	}
	if s.lighten(i, twig.weight); twig.parent >= 0 {
		s.paths--
	}
	for child := twig.child; child >= 0; child = s.twigs[child].sibling {
		s.fell(child)
	}
}
