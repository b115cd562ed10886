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
	// Memory is the most bytes that it may keep. 0 stands for 256 a cell, and at least 64 MB.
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
	exits    exitTable
	gates    []gate
	// The gates' labels, one after another, and the first hop toward each of their hubs.
	hubs []hub.Link
	hops []hop
}

// Distances in labels are in these units. They have 32 bits, and still order all sums of up to 33,461 diagonals exactly.
const hubStraight, hubDiagonal = 33461, 47321

func hubDistance(a, b grid.Point) uint32 {
	dx, dy := abs(a.X-b.X), abs(a.Y-b.Y)
	return uint32(dx*(hubDiagonal-hubStraight) + dy*hubStraight + positivePart(dx-dy)*(2*hubStraight-hubDiagonal))
}

var errOutOfTime = errors.New("it would pass its time budget")

// BuildIndex prepares the graph for the algorithm Index, on all cores, unless that has been done since the grid was last edited.
// All of the graph's searchers share the index, and may go on searching meanwhile. The only error is that of ctx.
func (g *Graph) BuildIndex(ctx context.Context, options IndexOptions) (IndexInfo, error) {
	g.catchUp()
	g.indexing.Lock()
	defer g.indexing.Unlock()
	if x := g.hubs.Load(); x != nil && x.revision == g.current.Load() && (x.Unsuited == "" || options.Memory == 0 && options.Time == 0) {
		return x.IndexInfo, nil
	}
	limited, cancel := context.WithTimeoutCause(ctx, cmp.Or(options.Time, time.Minute), errOutOfTime)
	defer cancel()
	x := &index{}
	if err := x.build(limited, g, options); ctx.Err() != nil {
		return IndexInfo{}, ctx.Err()
	} else if err != nil {
		x = &index{IndexInfo: IndexInfo{Unsuited: err.Error()}}
	}
	x.revision = g.current.Load()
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

func (x *index) build(ctx context.Context, g *Graph, options IndexOptions) error {
	memory := cmp.Or(options.Memory, max(64e6, int(min(256*int64(g.size()), math.MaxInt32))))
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
	labels, err := hub.Build(ctx, corners.links(), mostHubs(), func(share float64) {
		if options.Progress != nil {
			options.Progress(0.1 + 0.7*share)
		}
	})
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
