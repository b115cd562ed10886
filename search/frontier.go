package search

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
