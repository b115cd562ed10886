package search

import (
	"cmp"
	"slices"

	"example.com/clew/grid"
)

// A goalSet holds the cells where a search may end.
type goalSet struct {
	points    []grid.Point          // in reading order
	low, high grid.Point            // the corners of the box around them
	test      func(grid.Point) bool // if set, there are no points and the box is the whole map
}

func inReadingOrder(a, b grid.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

// index must follow any change to points.
func (s *goalSet) index() {
	if len(s.points) == 0 {
		return
	}
	slices.SortFunc(s.points, inReadingOrder)
	s.points = slices.Compact(s.points)
	s.low, s.high = s.points[0], s.points[len(s.points)-1]
	for _, p := range s.points {
		s.low.X, s.high.X = min(s.low.X, p.X), max(s.high.X, p.X)
	}
}

// gap is how many columns and rows lie between p and the box.
func (s *goalSet) gap(p grid.Point) (dx, dy int) {
	return positivePart(s.low.X-p.X) + positivePart(p.X-s.high.X), positivePart(s.low.Y-p.Y) + positivePart(p.Y-s.high.Y)
}

func (s *goalSet) has(p grid.Point) bool {
	return p.X >= s.low.X && p.X <= s.high.X && p.Y >= s.low.Y && p.Y <= s.high.Y && s.lists(p)
}

func (s *goalSet) lists(p grid.Point) bool {
	if s.test != nil {
		return s.test(p)
	}
	_, found := slices.BinarySearchFunc(s.points, p, inReadingOrder)
	return found
}
