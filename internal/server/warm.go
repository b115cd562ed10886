package server

import (
	"example.com/clew/grid"
	"example.com/clew/search"
)

// A few searchers are kept, on maps of up to this many cells, since mending one after an edit is quicker than making another.
const warmSearchers, maxWarmCells = 4, 1 << 20

type warmSearcher struct {
	grid     *grid.Grid
	searcher *search.Searcher
}

// borrow returns a searcher on a grid equal to g, and how to give it back.
func (s *server) borrow(g *grid.Grid) (*search.Searcher, func()) {
	var warm warmSearcher
	select {
	case warm = <-s.warm:
	default:
	}
	if !warm.become(g) {
		warm = warmSearcher{g, search.New(g)}
	}
	return warm.searcher, func() {
		if g.Width()*g.Height() <= maxWarmCells {
			select {
			case s.warm <- warm:
			default:
			}
		}
	}
}

func (w warmSearcher) become(g *grid.Grid) bool {
	old := w.grid
	if old == nil || old.Width() != g.Width() || old.Height() != g.Height() || old.Rule() != g.Rule() || old.Diagonal() != g.Diagonal() {
		return false
	}
	for y := range g.Height() {
		had := old.Row(y)
		for x, c := range g.Row(y) {
			if had[x] != c {
				old.Set(grid.Pt(x, y), c)
			}
		}
	}
	return true
}
