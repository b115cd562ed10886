package generate

import (
	"fmt"
	"slices"

	"example.com/clew/grid"
)

// Caves makes winding caverns about size cells across, with about the given share of rock.
func Caves(width, height, size int, density float64, seed uint64) (*grid.Grid, error) {
	if err := checkShare("density", density); err != nil {
		return nil, err
	}
	// Keeping the middle heights gives passages along the contours, which mostly join up.
	return landscape(width, height, size, seed, func(rank float64) grid.Cell {
		if rank < density/2 || rank > 1-density/2 {
			return grid.Blocked
		}
		return grid.Free
	})
}

// Terrain makes hills about size cells across, with weights from 1 to heaviest. The highest share, density, is blocked.
func Terrain(width, height, size int, density float64, heaviest grid.Cell, seed uint64) (*grid.Grid, error) {
	if err := checkShare("density", density); err != nil {
		return nil, err
	}
	if !heaviest.Passable() {
		return nil, fmt.Errorf("the heaviest weight is from 1 to %d, not %d", grid.MaxWeight, heaviest)
	}
	return landscape(width, height, size, seed, func(rank float64) grid.Cell {
		if rank > 1-density {
			return grid.Blocked
		}
		climb := rank / (1 - density)
		return min(1+grid.Cell(climb*climb*float64(heaviest)), heaviest)
	})
}

// landscape makes smooth random heights, and a cell of each from its rank: the share of land that is lower.
func landscape(width, height, size int, seed uint64, cellOf func(rank float64) grid.Cell) (*grid.Grid, error) {
	if size < 2 {
		return nil, fmt.Errorf("a feature is at least 2 cells across, not %d", size)
	}
	if err := grid.CheckSize(width, height); err != nil {
		return nil, err
	}
	size = min(size, grid.MaxSide)
	heightAt := func(x, y int) int {
		return (5*noise(x, y, size, seed) + 2*noise(x, y, (size+1)/2, seed+1) + noise(x, y, (size+3)/4, seed+2)) / 8
	}
	random, sample := newRandom(seed), make([]int, 4096)
	for i := range sample {
		sample[i] = heightAt(random.IntN(width), random.IntN(height))
	}
	slices.Sort(sample)
	var cells [levels]grid.Cell
	for level := range cells {
		lower, _ := slices.BinarySearch(sample, level)
		cells[level] = cellOf((float64(lower) + 0.5) / float64(len(sample)+1))
	}
	return grid.FromFunc(width, height, func(x, y int) grid.Cell { return cells[heightAt(x, y)] })
}

const levels = 1 << 10

// noise blends the random heights at the corners of a square lattice.
// It uses whole numbers, so that a seed gives the same map on every processor.
func noise(x, y, spacing int, seed uint64) int {
	corner := func(i, j int) int {
		hash := (seed*0x9e3779b97f4a7c15 + uint64(x/spacing+i)<<32 + uint64(y/spacing+j)) * 0xbf58476d1ce4e5b9
		hash = (hash ^ hash>>29) * 0x94d049bb133111eb
		return int((hash ^ hash>>32) * 0xbf58476d1ce4e5b9 >> 32 % levels)
	}
	blend := func(a, b, at int) int {
		t := at % spacing * 256 / spacing
		return a + (b-a)*(t*t*(768-2*t)>>12)>>12
	}
	return blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y)
}
