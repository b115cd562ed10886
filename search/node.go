package search

import "example.com/clew/grid"

// A node is what a search knows of a cell, in one word: the cost so far,
// whether the cell has been expanded, and the direction of the move that reached it.
type node uint64

const (
	costShift      = 4
	closedBit node = 8
	flagBits  node = 1<<costShift - 1
)

func newNode(costSoFar cost, arrival grid.Direction) node {
	return node(costSoFar)<<costShift | node(arrival)
}

func (n node) costSoFar() cost         { return cost(n >> costShift) }
func (n node) arrival() grid.Direction { return grid.Direction(n % 8) }
func (n node) closed() bool            { return n&closedBit != 0 }
func (n node) reached() bool           { return n>>63 == 0 }

// fresh is 1 for a cell that has not been reached and 0 otherwise, for counting without a branch.
func (n node) fresh() int { return int(n >> 63) }

// beats reports whether n is strictly cheaper than old. Anything beats a cell that has not been reached.
func (n node) beats(old node) bool { return n|flagBits < old }

// A nodeTable holds a node for each cell, and needs no clearing between searches.
// Nodes are stored plus a base that each search raises past all that the last one wrote,
// so an old entry reads as negative: as an unsigned number, dearer than any real cost.
type nodeTable struct {
	stored []node
	base   node
}

func (t nodeTable) at(cell int) node     { return t.stored[cell] - t.base }
func (t nodeTable) set(cell int, n node) { t.stored[cell] = n + t.base }
func (t nodeTable) close(cell int)       { t.stored[cell] |= closedBit }

// forget makes every cell unreached, given a bound on the costs that were set since the last call.
func (t *nodeTable) forget(dearest cost) {
	t.base += newNode(min(dearest, costCeiling)+1, 0)
	if t.base >= 1<<62 {
		clear(t.stored)
		t.base = newNode(1, 0)
	}
}

// A place is a point packed in a word, for queues. Adding the place of an offset moves it.
type place uint32

func placeOf(p grid.Point) place  { return place(p.Y<<16 + p.X) }
func (p place) point() grid.Point { return grid.Pt(int(uint16(p)), int(p>>16)) }
