package search

import "math/bits"

// A calendar gives cells in the same order as a heap, but keeps only today's in one. The rest wait unsorted
// under their days, each a narrow range of priorities, so a large frontier costs no more than a small one.
//
// Brown, Calendar queues, 1988.
type calendar struct {
	heap
	shift uint // a day is 1<<shift wide
	today cost
	days  [calendarDays][]heapEntry // a ring
	later int                       // how many entries those have
}

const (
	calendarDays = 512
	// A frontier smaller than this is all kept in the heap, since most of its days would be empty.
	smallFrontier = 32
)

func (c *calendar) reset(s *Searcher) {
	for day := 0; c.later > 0; day++ {
		c.days[day], c.later = c.days[day][:0], c.later-len(c.days[day])
	}
	c.heap.reset(s)
	// The ring spans about as much as one move can raise a priority by.
	rise := s.graph.dearestMove() + cost(max(s.query.Weight, 1)*float64(4*s.graph.metric.straight))
	c.shift, c.today = uint(bits.Len64(rise/calendarDays)), 0
}

func (c *calendar) push(at place, priority cost) {
	entry, day := c.newEntry(at, priority), priority>>(c.shift%64)
	if c.later == 0 && len(c.entries) < smallFrontier {
		c.today = max(c.today, day)
	}
	if day <= c.today {
		c.add(entry)
		return
	}
	list := &c.days[day%calendarDays]
	if before := len(*list); before == cap(*list) {
		*list = c.withRoom(*list)
		c.later -= before - len(*list)
	}
	*list, c.later = append(*list, entry), c.later+1
}

func (c *calendar) pop() (place, bool) {
	for len(c.entries) == 0 && c.later > 0 {
		c.today++
		list := &c.days[c.today%calendarDays]
		due := *list
		*list = due[:0]
		for _, entry := range due {
			if entry.priority>>(c.shift%64) > c.today { // it is for a later turn of the ring
				*list = append(*list, entry)
			} else if c.later--; !c.searcher.expanded(entry.at) {
				c.add(entry)
			}
		}
	}
	return c.heap.pop()
}
