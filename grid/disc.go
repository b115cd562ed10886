package grid

import (
	"iter"
	"math"
)

// A Disc is the cells that a round robot overlaps when it stands on the middle of one:
// those up to Disc[dy] columns away, in the rows dy away. A robot with no radius has the nil Disc.
type Disc []int

// NewDisc returns the disc of a radius, in cells.
func NewDisc(radius float64) (d Disc) {
	// Touching a wall is allowed, also when a radius converted from metres is a hair too large.
	radius = min(radius, MaxSide) * (1 - 1e-12)
	for gap := 0.0; gap < radius; gap = float64(len(d)) - 0.5 {
		d = append(d, int(math.Ceil(math.Sqrt(radius*radius-gap*gap)+0.5))-1)
	}
	return d
}

// Reach is how many cells the disc spreads past its own in any direction.
func (d Disc) Reach() int { return max(len(d)-1, 0) }

// Around yields the cells of the disc on p, whether or not they are on a grid.
func (d Disc) Around(p Point) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for dy := -d.Reach(); dy <= d.Reach(); dy++ {
			across := 0
			if d != nil {
				across = d[max(dy, -dy)]
			}
			for dx := -across; dx <= across; dx++ {
				if !yield(Point{p.X + dx, p.Y + dy}) {
					return
				}
			}
		}
	}
}
