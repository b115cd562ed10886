package search

import (
	"math"
	"math/bits"

	"example.com/clew/grid"
)

// A cost is a whole number of small units, so that equal paths tie exactly and long ones gather no error.
// The longest path on the largest, heaviest map stays below costCeiling.
type cost = uint64

const costCeiling cost = 1 << 58

// A metric gives the lengths of the two kinds of move. A move costs its length
// times the sum of the two weights, so a straight move over weight 1 costs 2×straight.
type metric struct{ straight, diagonal cost }

// newMetric finds the fraction nearest to the diagonal's length with a denominator of about a million.
// That is exact for lengths such as 1.4, and within 2e-12 for √2.
func newMetric(diagonal float64) metric {
	const limit = 1 << 20
	before, best := metric{0, 1}, metric{1, cost(diagonal)}
	for rest := diagonal - math.Floor(diagonal); rest > 1.0/limit; {
		var whole float64
		whole, rest = math.Modf(1/rest + 1e-9)
		rest -= 1e-9
		next := metric{cost(whole)*best.straight + before.straight, cost(whole)*best.diagonal + before.diagonal}
		if next.straight > limit {
			break
		}
		before, best = best, next
	}
	scale := limit / best.straight
	return metric{best.straight * scale, best.diagonal * scale}
}

func (m metric) length(d grid.Direction) cost {
	if d.Diagonal() {
		return m.diagonal
	}
	return m.straight
}

// times scales both lengths.
func (m metric) times(k cost) metric { return metric{m.straight * k, m.diagonal * k} }

// octile is the length of the shortest way over open ground across dx columns and dy rows.
func (m metric) octile(dx, dy int) cost {
	return cost(dx)*(m.diagonal-m.straight) + cost(dy)*m.straight + cost(positivePart(dx-dy))*(2*m.straight-m.diagonal)
}

// float converts a cost to the cell lengths that users see.
func (m metric) float(c cost) float64 { return float64(c) / float64(2*m.straight) }

// limit converts a user's cost limit, where 0 is none. A path's own cost is always within it.
func (m metric) limit(maxCost float64) cost {
	units := maxCost*float64(2*m.straight)*(1+1e-11) + 0.5
	if maxCost == 0 || units >= float64(costCeiling) {
		return costCeiling
	}
	return cost(units)
}

// These use arithmetic because the compiler makes a branch of any min or max that leads to a load,
// and in a search's inner loop such a branch is a coin toss.

const signBit = bits.UintSize - 1

func abs(n int) int          { return n * (n>>signBit | 1) }
func positivePart(n int) int { return n &^ (n >> signBit) }
func sign(n int) int         { return n>>signBit - -n>>signBit }
