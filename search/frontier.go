package search

import "slices"

// A frontier holds the cells that wait to be expanded.
type frontier interface {
	reset(*Searcher)
	push(at place, priority cost)
	pop() (at place, ok bool)
}

// A queue gives the oldest cell first.
type queue []place

func (q *queue) reset(s *Searcher)     { *q = s.placeForEachCell()[:0] }
func (q *queue) push(at place, _ cost) { *q = append(*q, at) }

func (q *queue) pop() (at place, ok bool) {
	if len(*q) > 0 {
		at, *q, ok = (*q)[0], (*q)[1:], true
	}
	return at, ok
}

// A stack gives the newest cell first.
type stack []place

func (t *stack) reset(s *Searcher)     { *t = s.placeForEachCell()[:0] }
func (t *stack) push(at place, _ cost) { *t = append(*t, at) }

func (t *stack) pop() (at place, ok bool) {
	if last := len(*t) - 1; last >= 0 {
		at, *t, ok = (*t)[last], (*t)[:last], true
	}
	return at, ok
}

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

func (a heapEntry) before(b heapEntry) bool {
	return a.priority < b.priority || a.priority == b.priority && a.order > b.order
}

func (h *heap) reset(s *Searcher) { *h = heap{entries: h.entries[:0], searcher: s} }

func (h *heap) push(at place, priority cost) {
	if len(h.entries) == cap(h.entries) {
		h.makeRoom()
	}
	h.pushes++
	h.entries = append(h.entries, heapEntry{priority, h.pushes, at})
	h.rise(len(h.entries) - 1)
}

// makeRoom drops the entries of cells that have since been expanded, which on open ground far outnumber the rest.
func (h *heap) makeRoom() {
	h.entries = slices.DeleteFunc(h.entries, func(e heapEntry) bool { return h.searcher.expanded(e.at) })
	for i := range h.entries {
		h.rise(i)
	}
	h.entries = slices.Grow(h.entries, len(h.entries)/2)
}

func (h *heap) rise(i int) {
	entries, entry := h.entries, h.entries[i]
	for ; i > 0 && entry.before(entries[(i-1)/2]); i = (i - 1) / 2 {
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
		if entries[child+1].before(entries[child]) {
			child++
		}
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
