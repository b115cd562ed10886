package job

import (
	"context"
	"errors"
	"fmt"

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
