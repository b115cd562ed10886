package search

import (
	"math/bits"
	"slices"
)

// A heap gives the cell of lowest priority first, and the newest of equals.
type heap struct {
	entries  []heapEntry
	pushes   uint32
	searcher *Searcher
}

type heapEntry struct {
	priority cost
	order    uint32
	at       place
}

// precedes is 1 if a comes before b, and else 0. It subtracts, since a branch on it would be a coin toss.
func (a heapEntry) precedes(b heapEntry) int {
	_, borrow := bits.Sub64(uint64(b.order), uint64(a.order), 0)
	_, borrow = bits.Sub64(a.priority, b.priority, borrow)
	return int(borrow)
}

func (h *heap) reset(s *Searcher) { *h = heap{entries: h.entries[:0], searcher: s} }

func (h *heap) push(at place, priority cost) { h.add(h.newEntry(at, priority)) }

func (h *heap) newEntry(at place, priority cost) heapEntry {
	h.pushes++
	return heapEntry{priority, h.pushes, at}
}

func (h *heap) add(entry heapEntry) {
	if len(h.entries) == cap(h.entries) {
		h.entries = h.withRoom(h.entries)
		for i := range h.entries {
			h.rise(i)
		}
	}
	h.entries = append(h.entries, entry)
	h.rise(len(h.entries) - 1)
}

// withRoom drops the entries of cells that have since been expanded, which on open ground far outnumber the rest.
func (h *heap) withRoom(entries []heapEntry) []heapEntry {
	entries = slices.DeleteFunc(entries, func(e heapEntry) bool { return h.searcher.expanded(e.at) })
	return slices.Grow(entries, len(entries)/2)
}

func (h *heap) rise(i int) {
	entries, entry := h.entries, h.entries[i]
	for ; i > 0 && entry.precedes(entries[(i-1)/2]) == 1; i = (i - 1) / 2 {
		entries[i] = entries[(i-1)/2]
	}
	entries[i] = entry
}

// pop moves the gap at the top all the way down, and lets the last entry rise from there.
func (h *heap) pop() (place, bool) {
	entries, last := h.entries, len(h.entries)-1
	if last < 0 {
		return 0, false
	}
	top, gap := entries[0].at, 0
	for child := 1; child < last; child = 2*gap + 1 {
		child += entries[child+1].precedes(entries[child])
		entries[gap], gap = entries[child], child
	}
	if gap < last {
		entries[gap] = entries[last]
		h.rise(gap)
	}
	h.entries = entries[:last]
	return top, true
}

// expanded reports whether a cell that has joined the frontier has also left it.
func (s *Searcher) expanded(at place) bool { return s.nodes.at(s.graph.index(at.point())).closed() }
