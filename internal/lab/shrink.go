package lab

import (
	"math/rand/v2"
	"slices"

	"example.com/clew/grid"
	"example.com/clew/search"
)

// Trial makes the nth of an endless series of small, awkward problems under the rule of another.
// They have no border, weights that change from cell to cell, and sometimes no path.
func Trial(n int, like *grid.Grid) Problem {
	random := rand.New(rand.NewPCG(uint64(n), 5))
	width, height, walls := 7+random.IntN(8), 5+random.IntN(6), []float64{0.15, 0.3, 0.05, 0.55}[n%4]
	p := Problem{Start: grid.Pt(random.IntN(2), random.IntN(height)), Goal: grid.Pt(width-1-random.IntN(2), random.IntN(height))}
	if n%2 == 1 {
		p.Start, p.Goal = p.Goal, p.Start
	}
	p.Grid = gridLike(like, width, height, func(x, y int) grid.Cell {
		switch at := grid.Pt(x, y); {
		case at == p.Start || at == p.Goal:
		case random.Float64() < walls:
			return grid.Blocked
		case n%5 != 4:
			return grid.Cell(1 + random.IntN(9))
		}
		return grid.Free
	})
	return p
}

func gridLike(like *grid.Grid, width, height int, cellAt func(x, y int) grid.Cell) *grid.Grid {
	g, _ := grid.FromFunc(width, height, cellAt) // the size and the cells are those of a grid, or smaller
	g.SetRule(like.Rule())
	_ = g.SetDiagonal(like.Diagonal())
	return g
}

// shrinkTries bounds the runs of a program that one shrinking takes.
const shrinkTries = 150

// Shrink returns as small and plain a problem as it can find of which a test is still true.
func Shrink(p Problem, stillFails func(Problem) bool) Problem {
	s := shrinker{p, stillFails, shrinkTries}
	for s.closeIn() || s.cutLines(grid.South) || s.cutLines(grid.East) {
		continue
	}
	s.flatten(0, s.Grid.Width()*s.Grid.Height())
	return s.Problem
}

type shrinker struct {
	Problem
	stillFails func(Problem) bool
	triesLeft  int
}

func (s *shrinker) try(p Problem) bool {
	if s.triesLeft--; s.triesLeft < 0 || !s.stillFails(p) {
		return false
	}
	s.Problem = p
	return true
}

// closeIn moves either end half way along the best path.
func (s *shrinker) closeIn() bool {
	cells := slices.Collect(search.New(s.Grid).Find(s.Start, s.Goal).Path.Cells())
	if len(cells) < 3 {
		return false
	}
	middle := cells[len(cells)/2]
	g := gridLike(s.Grid, s.Grid.Width(), s.Grid.Height(), func(x, y int) grid.Cell { return s.Grid.At(grid.Pt(x, y)) })
	g.Set(middle, grid.Free) // as the ends of a digit map are
	return s.try(Problem{g, s.Start, middle}) || s.try(Problem{g, middle, s.Goal})
}

// cutLines removes runs of rows or columns, long runs first, and reports whether any could go.
func (s *shrinker) cutLines(axis grid.Direction) (shrunk bool) {
	unit := axis.Offset()
	along := func(p grid.Point) int { return p.X*unit.X + p.Y*unit.Y }
	size := func() grid.Point { return grid.Pt(s.Grid.Width(), s.Grid.Height()) }
	for count := along(size()) / 2; count > 0; count /= 2 {
		for first := along(size()) - count; first >= 0 && s.triesLeft > 0; first -= count {
			isCut := func(p grid.Point) bool { return along(p) >= first && along(p) < first+count }
			shifted := func(p grid.Point, by int) grid.Point {
				if along(p) >= first {
					return p.Add(unit.Mul(by))
				}
				return p
			}
			if old, smaller := s.Grid, size().Sub(unit.Mul(count)); !isCut(s.Start) && !isCut(s.Goal) {
				g := gridLike(old, smaller.X, smaller.Y, func(x, y int) grid.Cell { return old.At(shifted(grid.Pt(x, y), count)) })
				shrunk = s.try(Problem{g, shifted(s.Start, -count), shifted(s.Goal, -count)}) || shrunk
			}
		}
	}
	return shrunk
}

// flatten gives weight 1 to as many of a range of cells as it can.
func (s *shrinker) flatten(first, end int) {
	old, changes := s.Grid, false
	if s.triesLeft <= 0 {
		return
	}
	g := gridLike(old, old.Width(), old.Height(), func(x, y int) grid.Cell {
		if i := y*old.Width() + x; i < first || i >= end {
			return old.At(grid.Pt(x, y))
		}
		changes = changes || old.At(grid.Pt(x, y)) != grid.Free
		return grid.Free
	})
	if changes && !s.try(Problem{g, s.Start, s.Goal}) && end-first > 1 {
		s.flatten(first, (first+end)/2)
		s.flatten((first+end)/2, end)
	}
}
