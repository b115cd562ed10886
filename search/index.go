package search

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"example.com/clew/grid"
	"example.com/clew/search/internal/hub"
)

// IndexOptions are the budget of an index. The zero value suits most maps.
type IndexOptions struct {
	// Memory is the most bytes that it may keep. 0 stands for DefaultIndexMemory.
	Memory int
	// Time is the longest that it may take to build. 0 stands for a minute.
	Time time.Duration
	// Progress, unless nil, is told the share that is done.
	Progress func(share float64)
}

// IndexInfo says what came of building an index.
type IndexInfo struct {
	// Unsuited says why there is none, if so. The algorithm Index then searches as Auto does.
	Unsuited       string
	Bytes, Corners int
}

// An index has hub labels for the corners, and for each cell the corners that a path from it can go to first.
type index struct {
	IndexInfo
	revision uint64
	memory   int // the budget that proved too small, if one did
	exits    exitTable
	gates    []gate
	// The gates' labels, one after another, and the first hop toward each of their hubs.
	hubs []hub.Link
	hops []hop
}

// Distances in labels are in these units. They have 32 bits, and still order all sums of up to 33,461 diagonals exactly.
const hubStraight, hubDiagonal = 33461, 47321

func hubDistance(a, b grid.Point) uint32 {
	return uint32(metric{hubStraight, hubDiagonal}.octile(abs(a.X-b.X), abs(a.Y-b.Y)))
}

var errOutOfTime = errors.New("it would pass its time budget")

// DefaultIndexMemory is 256 bytes a cell, and at least 64 MB.
func (g *Graph) DefaultIndexMemory() int {
	return max(64e6, int(min(256*int64(g.size()), math.MaxInt32)))
}

// BuildIndex prepares the graph for the algorithm Index, on all cores, unless that has been done since the grid was last edited.
// All of the graph's searchers share the index, and other algorithms may search meanwhile. The only error is that of ctx.
func (g *Graph) BuildIndex(ctx context.Context, options IndexOptions) (IndexInfo, error) {
	g.catchUp()
	select {
	case g.indexing <- struct{}{}:
		defer func() { <-g.indexing }()
	case <-ctx.Done():
		return IndexInfo{}, ctx.Err()
	}
	memory := cmp.Or(options.Memory, g.DefaultIndexMemory())
	if x := g.hubs.Load(); x != nil && x.revision == g.current.Load() && (x.Unsuited == "" && x.Bytes <= memory || x.Unsuited != "" && memory <= x.memory) {
		return x.IndexInfo, nil
	}
	progress := options.Progress
	if progress == nil {
		progress = func(float64) {}
	}
	limited, cancel := context.WithTimeoutCause(ctx, cmp.Or(options.Time, time.Minute), errOutOfTime)
	defer cancel()
	x := &index{}
	switch err := x.build(limited, g, memory, progress); {
	case ctx.Err() != nil:
		return IndexInfo{}, ctx.Err()
	case errors.Is(err, errOutOfTime): // which says nothing of the next try
		x = &index{IndexInfo: IndexInfo{Unsuited: err.Error()}}
	case err != nil:
		x = &index{IndexInfo: IndexInfo{Unsuited: err.Error()}, memory: memory}
	}
	x.revision = g.current.Load()
	progress(1)
	g.hubs.Store(x)
	return x.IndexInfo, nil
}

// ensureIndex builds an index if that has never been tried. To do so after every edit would be far slower than searching.
func (g *Graph) ensureIndex(ctx context.Context) (err error) {
	if g.hubs.Load() == nil {
		_, err = g.BuildIndex(ctx, IndexOptions{})
	}
	return err
}

// currentIndex returns the index, unless there is none or the grid has been edited since.
func (g *Graph) currentIndex() *index {
	if x := g.hubs.Load(); x != nil && x.revision == g.current.Load() && x.Unsuited == "" {
		return x
	}
	return nil
}

func (x *index) build(ctx context.Context, g *Graph, memory int, progress func(float64)) error {
	switch x.Bytes = 4 * g.size(); {
	case g.rule != grid.Eight || g.grid.Diagonal() != math.Sqrt2:
		return errors.New("it is for the rule 8, with a diagonal of √2")
	case !g.uniform():
		return errors.New("it is for maps of one weight")
	case 8*x.Bytes > memory: // the corners' map would need that much for a while
		return hub.ErrTooMany
	}
	corners, err := newCornerMap(ctx, g)
	if err != nil {
		return err
	}
	const gateBytes, hubBytes, fewestHubs = 12, 20, 4
	x.Corners, x.Bytes = len(corners.places), x.Bytes+2*len(corners.places)*gateBytes
	mostHubs := func() int { return min((memory-x.Bytes)/hubBytes, placeMask) }
	if 2*x.Corners*fewestHubs > mostHubs() || 2*x.Corners > 1<<gateBits {
		return hub.ErrTooMany
	}
	bytes, sight, err := x.exits.list(ctx, corners, memory-x.Bytes)
	if x.Bytes += bytes; err != nil {
		return err
	}
	labels, err := hub.Build(ctx, corners.links(), mostHubs(), func(share float64) { progress(0.1 + 0.7*share) })
	if err != nil {
		return err
	}
	x.adopt(labels, corners.places)
	x.Bytes += len(x.hubs) * hubBytes
	return x.rankExits(ctx, g, sight)
}

func (x *index) adopt(labels *hub.Labels, corners []place) {
	x.hubs, x.gates, x.hops = labels.Hubs, make([]gate, 2*len(corners)), make([]hop, len(labels.Hubs))
	for node := range x.gates {
		x.gates[node] = gate{corners[node/2], labels.First[node], labels.First[node+1]}
	}
	for i, step := range labels.Steps {
		// The stretch was found from the far end, so it is known to be open diagonally first from there.
		at, next := corners[step.Node/2].point(), corners[labels.Steps[step.Next].Node/2].point()
		x.hops[i] = newHop(at, bend(next, at), next, step.Next)
	}
}
