package search_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/clew/generate"
	"example.com/clew/grid"
	"example.com/clew/search"
)

// A geometry judges lines by clipping them against each cell's square. It shares no logic with the package under test.
type geometry struct {
	oracle
	radius float64
	solid  []grid.Point
}

func newGeometry(g *grid.Grid, radius float64, blockers ...grid.Point) geometry {
	e, plain := geometry{oracle: newOracle(g, search.Unit{Radius: radius}, blockers...), radius: radius}, newOracle(g, search.Unit{}, blockers...)
	for y := -1; y <= g.Height(); y++ {
		for x := -1; x <= g.Width(); x++ {
			if plain.weight[grid.Pt(x, y)] == 0 {
				e.solid = append(e.solid, grid.Pt(x, y))
			}
		}
	}
	return e
}

// clip returns when a line is in a cell's square, from 0 to 1. The times are exact enough to be equal where it touches a corner.
func clip(a, b, cell grid.Point) (enter, leave float64) {
	leave = 1
	for _, axis := range [][3]int{{a.X, b.X, cell.X}, {a.Y, b.Y, cell.Y}} {
		span, middle := float64(axis[1]-axis[0]), float64(axis[2]-axis[0])
		one, other := (middle-0.5)/span, (middle+0.5)/span
		enter, leave = max(enter, min(one, other)), min(leave, max(one, other))
	}
	return enter, leave
}

// cost is +Inf for a line that is not allowed.
func (e geometry) cost(a, b grid.Point) (total float64) {
	touched := map[float64]int{}
	for y := min(a.Y, b.Y); y <= max(a.Y, b.Y); y++ {
		for x := min(a.X, b.X); x <= max(a.X, b.X); x++ {
			enter, leave := clip(a, b, grid.Pt(x, y))
			switch weight := e.weight[grid.Pt(x, y)]; {
			case enter < leave && weight == 0:
				return math.Inf(1)
			case enter < leave:
				total += weight * (leave - enter)
			case enter == leave && weight == 0:
				if touched[enter]++; touched[enter] == 2 || e.rule == grid.Eight || e.rule == grid.Four {
					return math.Inf(1)
				}
			}
		}
	}
	return total * math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y))
}

// clearance finds the nearest approach to each wall by ternary search, since the distance to a square is convex along a line.
func (e geometry) clearance(a, b grid.Point) float64 {
	least := math.Inf(1)
	for _, p := range e.solid {
		at := func(t float64) float64 {
			x, y := float64(a.X-p.X)+t*float64(b.X-a.X), float64(a.Y-p.Y)+t*float64(b.Y-a.Y)
			return math.Hypot(max(math.Abs(x)-0.5, 0), max(math.Abs(y)-0.5, 0))
		}
		low, high := 0.0, 1.0
		for range 60 {
			if third := (high - low) / 3; at(low+third) < at(high-third) {
				high -= third
			} else {
				low += third
			}
		}
		least = min(least, at(low))
	}
	return least
}

func TestPathsAtAnyAngleAreLegalAndNoDearer(t *testing.T) {
	eachTrial(700, func(tr trial) {
		_ = tr.SetDiagonal(math.Sqrt2)
		radius, from := []float64{0, 0, 0, 0.3, 0.5, 0.8, 1.6}[tr.seed%7], tr.freePoint()
		blockers := slices.DeleteFunc(tr.points(tr.seed%3), func(p grid.Point) bool { return p == from })
		graph, _ := search.NewGraph(tr.Grid, search.Unit{Radius: radius})
		s, e := graph.NewSearcher(), newGeometry(tr.Grid, radius, blockers...)
		for _, algorithm := range []search.Algorithm{search.Auto, search.DepthFirst, search.Theta} {
			q := search.Query{From: from, To: tr.freePoint(), Algorithm: algorithm, Blockers: blockers, Closest: tr.seed%5 == 0}
			plain := run(t, s, q)
			q.Smooth = true
			r, total := run(t, s, q), 0.0
			slipping := tr.Rule() == grid.EightAny && radius == 0
			if _, reachable := e.costs(from)[q.To]; r.Found() != reachable && (algorithm != search.Theta || !slipping) || r.Cost > plain.Cost+1e-9 || r.Optimal {
				t.Fatalf("%s: %+v, in place of %+v", tr.name(q), r, plain)
			}
			if r.Found() && algorithm != search.DepthFirst && !slipping && r.Cost > e.costs(from)[q.To]+1e-6 {
				t.Fatalf("%s: %v is dearer than the best path on the grid", tr.name(q), r.Cost)
			}
			for i := 1; i < len(r.Path); i++ {
				a, b := r.Path[i-1], r.Path[i]
				cost := e.cost(a, b)
				if math.IsInf(cost, 1) && slipping && algorithm != search.Theta { // a stretch that the rule allowed the plain path
					cells := slices.Collect(search.Path{a, b}.Cells())
					for cost = 0; len(cells) > 1 && slices.Contains(slices.Collect(plain.Path.Cells()), cells[1]); cells = cells[1:] {
						cost += e.move(cells[0], cells[1])
					}
				}
				if total += cost; a == b || radius > 0 && e.clearance(a, b) < radius-1e-6 {
					t.Fatalf("%s: %v to %v is too near a wall for the radius %v", tr.name(q), a, b, radius)
				}
			}
			if len(r.Path) > 0 && (!near(r.Cost, total) || r.Path[0] != from || r.Path[len(r.Path)-1] != plain.Path[len(plain.Path)-1]) {
				t.Fatalf("%s: %v costs %v, and says %v", tr.name(q), r.Path, total, r.Cost)
			}
		}
	})
}

// optimum is Dijkstra's algorithm on the visibility graph of the middles of all free cells.
func (e geometry) optimum(cells []grid.Point, from grid.Point) map[grid.Point]float64 {
	costs, left := map[grid.Point]float64{}, slices.DeleteFunc(slices.Clone(cells), func(p grid.Point) bool { return e.weight[p] == 0 })
	for _, p := range left {
		costs[p] = math.Inf(1)
	}
	for costs[from] = 0; len(left) > 0; {
		at := slices.MinFunc(left, func(a, b grid.Point) int { return int(math.Copysign(1, costs[a]-costs[b])) })
		left = slices.DeleteFunc(left, func(p grid.Point) bool { return p == at })
		for _, p := range left {
			if costs[at]+math.Hypot(float64(p.X-at.X), float64(p.Y-at.Y)) < costs[p] {
				costs[p] = min(costs[p], costs[at]+e.cost(at, p))
			}
		}
	}
	return costs
}

func TestPathsAtAnyAngleAreNearlyTheShortest(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	queries := map[string]search.Query{"grid": {}, "smooth": {Smooth: true}, "theta": {Algorithm: search.Theta}}
	excess, worst, count := map[string]float64{}, map[string]float64{}, 0.0
	for seed := range uint64(12) {
		g, _ := generate.Scatter(28, 28, 0.1+0.05*float64(seed%4), seed)
		switch seed % 3 {
		case 1:
			g, _ = generate.Rooms(28, 28, 6, seed)
		case 2:
			g, _ = generate.Caves(28, 28, 5, 0.3, seed)
		}
		from, _, _ := generate.Ends(g)
		s := search.New(g)
		for to, best := range newGeometry(g, 0).optimum(cellsOf(g), from) {
			if best < 10 || math.IsInf(best, 1) {
				continue
			}
			count++
			for name, q := range queries {
				q.From, q.To = from, to
				over := 100 * (run(t, s, q).Cost/best - 1)
				if excess[name], worst[name] = excess[name]+over, max(worst[name], over); over < -1e-6 {
					t.Fatalf("seed %d, %s to %v beats the optimum by %v%%", seed, name, to, -over)
				}
			}
		}
	}
	for name := range queries {
		t.Logf("%s: %.3f%% over the optimum on average and %.1f%% at worst, in %v paths", name, excess[name]/count, worst[name], count)
		if name != "grid" && excess[name]/count > 0.5 {
			t.Errorf("%s is too long", name)
		}
	}
}

func TestCostLimitIsOnTheStraightenedPath(t *testing.T) {
	g, _ := grid.FromRows(30, 20, func(_ int, row []grid.Cell) { copy(row, slices.Repeat([]grid.Cell{grid.Free}, 30)) })
	for _, rule := range []grid.Rule{grid.Four, grid.Eight, grid.EightAny} {
		for _, q := range []search.Query{{Smooth: true}, {Algorithm: search.Theta}} {
			g.SetRule(rule)
			var within, beyond, near search.Result
			searcher := search.New(g)
			q.To, q.MaxCost = grid.Pt(20, 10), 22.4 // the line is 22.36
			err := searcher.Search(t.Context(), q, &within)
			q.MaxCost = 22.3
			err = cmp.Or(err, searcher.Search(t.Context(), q, &beyond))
			q.Closest = true
			err = cmp.Or(err, searcher.Search(t.Context(), q, &near))
			least := 21.4
			if q.Smooth && rule == grid.EightAny { // which goes by the grid's moves
				least = 20
			}
			if err != nil || !within.Found() || beyond.Outcome != search.CostLimit || len(beyond.Path) > 0 || near.Found() || near.Cost < least || near.Cost > 22.3 {
				t.Errorf("%v, %v: %v; within: %v; beyond: %v; as near as possible: %v", rule, q.Algorithm, err, within, beyond, near)
			}
		}
	}
}

func TestClosestAtAnyAngleGivesAPathWithinItsLimit(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for seed := range uint64(200) {
		g, _ := generate.Scatter(12, 12, 0.2, seed)
		g.SetRule(grid.Rule(seed % 4))
		searcher := search.New(g)
		for _, ends := range generate.Pairs(g, 20, seed) {
			algorithm := []search.Algorithm{search.Theta, search.Auto, search.DepthFirst}[rng.IntN(3)]
			q := search.Query{From: ends[0], To: ends[1], Algorithm: algorithm, Smooth: true, Closest: true, MaxCost: 0.5 + 12*rng.Float64()}
			r := run(t, searcher, q)
			if len(r.Path) == 0 || r.Cost > q.MaxCost+1e-6 || r.Found() != (r.Path[len(r.Path)-1] == q.To) {
				t.Fatalf("seed %d, %+v: %+v", seed, q, r)
			}
		}
	}
}
