package job

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/clew/grid"
	"example.com/clew/mapfile"
	"example.com/clew/search"
)

// Method chooses a search.
type Method struct {
	Algorithm search.Algorithm
	Heuristic search.Heuristic
	Weight    *float64
	MaxDepth  int
	MaxWork   int
	Smooth    bool
}

// query refuses what the algorithm would ignore, since the user expects it to count.
func (m Method) query() (search.Query, error) {
	q := search.Query{Algorithm: m.Algorithm, Heuristic: m.Heuristic, MaxDepth: m.MaxDepth, MaxWork: m.MaxWork, Smooth: m.Smooth}
	switch {
	case (m.Algorithm.Automatic() || m.Algorithm == search.Theta) && (m.Heuristic != search.Tightest || m.Weight != nil):
		return q, fmt.Errorf("%v chooses its own heuristic: add --algorithm astar to use yours", m.Algorithm)
	case m.Algorithm == search.DepthLimited && m.MaxDepth == 0:
		return q, errors.New("--algorithm dls needs --depth")
	case !m.Algorithm.DepthBound() && (m.MaxDepth != 0 || m.MaxWork != 0):
		return q, errors.New("--depth and --max-work are for --algorithm dls and iddfs")
	case m.Weight != nil && *m.Weight == 0:
		q.Heuristic = search.Zero
	case m.Weight != nil:
		q.Weight = *m.Weight
	}
	return q, nil
}

// Traveller describes who moves on the map.
type Traveller struct {
	Radius      string
	UnknownFree bool
	Terrain     []string // each "WEIGHT=WEIGHT" or "WEIGHT=blocked"
}

func (t Traveller) unit(m *mapfile.Map) (search.Unit, error) {
	swaps := map[grid.Cell]grid.Cell{}
	if t.UnknownFree {
		swaps[grid.Unknown] = grid.Free
	}
	for _, swap := range t.Terrain {
		first, second, _ := strings.Cut(swap, "=")
		from, okFrom := parseCell(first)
		to, okTo := parseCell(second)
		if !okFrom || !okTo {
			return search.Unit{}, fmt.Errorf("--terrain: %q is not like 5=1 or 9=blocked: each side is a weight from 1 to 255, blocked or unknown", swap)
		}
		swaps[from] = to
	}
	radius, err := measure(m, t.Radius)
	return search.Unit{Radius: radius, Terrain: func(c grid.Cell) grid.Cell {
		if swapped, ok := swaps[c]; ok {
			return swapped
		}
		return c
	}}, flagError("radius", err)
}

func (t Traveller) graph(m *mapfile.Map) (*search.Graph, search.Unit, error) {
	unit, err := t.unit(m)
	if err != nil {
		return nil, unit, err
	}
	graph, err := search.NewGraph(m.Grid, unit)
	return graph, unit, err
}

func parseCell(text string) (grid.Cell, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if c, named := map[string]grid.Cell{"blocked": grid.Blocked, "unknown": grid.Unknown, "free": grid.Free}[text]; named {
		return c, true
	}
	weight, err := strconv.ParseUint(text, 10, 8)
	return grid.Cell(weight), err == nil && weight > 0
}

// An IndexResult says what came of building an index.
type IndexResult struct {
	Bytes    int    `json:"bytes"`
	Corners  int    `json:"corners"`
	Unsuited string `json:"unsuited,omitempty"`
}

// buildIndex builds one if the algorithm uses it, and else returns nil.
func buildIndex(ctx context.Context, graph *search.Graph, algorithm search.Algorithm, progress Progress) (*IndexResult, error) {
	if algorithm != search.Index {
		return nil, nil
	}
	info, err := graph.BuildIndex(ctx, search.IndexOptions{Progress: func(share float64) { progress.report(int(1000*share), 1000) }})
	return &IndexResult{info.Bytes, info.Corners, info.Unsuited}, err
}
