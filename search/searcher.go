// Package search finds paths on a grid.
//
// Auto, the default algorithm, is always optimal and as fast as clew can make it.
// The others are the textbook's, and count their work the way a student's own would:
//
//   - Neighbours are tried in the order N, E, S, W, NE, SE, SW, NW.
//   - Of cells with equal priority, the one added last leaves the frontier first.
//   - The goal is tested when it leaves the frontier, and is not counted as expanded.
//   - A cell is expanded at most once, except by the two depth-limited searches.
package search

import (
	"context"
	"errors"
	"math"
	"slices"

	"example.com/clew/grid"
)

// A Searcher answers queries on one graph, one at a time. There is nothing to reset between them,
// and the grid may be edited between them. To search from many goroutines, give each its own Searcher.
type Searcher struct {
	graph *Graph
	nodes nodeTable
	// dearest bounds the costs in nodes. Every method raises it before it returns.
	dearest cost

	// The query in hand.
	ctx      context.Context
	query    Query
	result   Result
	goals    goalSet
	blockers overlay
	limit    cost

	// Each method's working memory, kept for the next query.
	places   []place
	queue    queue
	stack    stack
	calendar calendar
	trail    []frame
	levels   levelQueue
	buckets  bucketQueue
	jumper   jumper
	lookUp   lookUp
	tethers  []tether
	hopes    []tether
	nearPath []bool
	field    Field
	spare    Result
}

// New returns a searcher for a point that pays the grid's own weights.
func New(g *grid.Grid) *Searcher {
	graph, _ := NewGraph(g, Unit{}) // the zero Unit is valid
	return graph.NewSearcher()
}

// NewSearcher returns one more searcher on the graph.
func (g *Graph) NewSearcher() *Searcher {
	return &Searcher{graph: g}
}

// Graph returns what the searcher shares with others.
func (s *Searcher) Graph() *Graph { return s.graph }

// Prepare does now the work on the map that the first query with an algorithm would do. It is never required.
func (s *Searcher) Prepare(algorithm Algorithm) {
	s.graph.catchUp()
	if algorithm == Index {
		_ = s.graph.ensureIndex(context.Background()) // it cannot be cancelled
		if x := s.graph.currentIndex(); x != nil {
			s.lookUp.from(x, nil, grid.Point{}, 0)
			return
		}
	}
	// Writing to memory makes the system hand it over, which it otherwise does a page at a time during searches.
	s.restart()
	clear(s.nodes.stored)
	if algorithm.Automatic() && s.graph.jumpable() {
		s.jumper.prepare(s)
		clear(s.jumper.cameFrom)
	}
}

// Find returns the cheapest path between two cells, in memory of its own.
func (s *Searcher) Find(from, to grid.Point) Result {
	var result Result
	_ = s.Search(context.Background(), Query{From: from, To: to}, &result) // it is valid and cannot be cancelled
	return result
}

// Search answers a query. It overwrites result and reuses the memory of its Path,
// so once warm it allocates nothing. The error is a fault in the query, or that of ctx; finding no path is not one.
func (s *Searcher) Search(ctx context.Context, q Query, result *Result) error {
	*result = Result{Path: result.Path[:0]}
	if err := s.begin(ctx, q); err != nil {
		return err
	}
	defer s.end()
	s.result.Path = result.Path
	s.describe()
	if q.AnyAngle() {
		s.result.Outcome = s.solveAtAnyAngle()
	} else {
		s.result.Outcome = s.solve()
	}
	if q.Closest && s.result.Outcome != Unfinished && s.result.Outcome != Found && s.result.Outcome != StartBlocked {
		if s.approach(); q.AnyAngle() {
			s.smoothApproach()
		}
	}
	if q.AnyAngle() && ctx.Err() != nil {
		s.result.Outcome = Unfinished
	}
	*result = s.result
	if result.Outcome == Unfinished {
		return ctx.Err()
	}
	return nil
}

func (s *Searcher) begin(ctx context.Context, q Query) error {
	if err := q.check(); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if q.AnyAngle() && s.graph.grid.Diagonal() != math.Sqrt2 {
		return errors.New("a path at any angle has its true length, so the map's diagonal must be √2")
	}
	if s.graph.catchUp(); q.Algorithm == Index {
		if err := s.graph.ensureIndex(ctx); err != nil {
			return err
		}
	}
	if q.Weight == 0 {
		q.Weight = 1
	}
	s.ctx, s.query, s.limit = ctx, q, s.graph.metric.limit(q.MaxCost)
	s.blockers.cover(s.graph, q.Blockers, q.From)
	return nil
}

// end lets go of everything that belongs to the caller.
func (s *Searcher) end() {
	s.blockers.lift(s.graph)
	s.ctx, s.query, s.result, s.goals.test = nil, Query{}, Result{}, nil
}

// describe fills in what is known of the result before searching.
func (s *Searcher) describe() {
	g, q, r := s.graph, &s.query, &s.result
	r.Rule, r.Method, r.Heuristic = g.rule, q.Algorithm.String(), Zero
	if q.Algorithm.Informed() {
		r.Heuristic = q.Heuristic
	}
	switch {
	case q.IsGoal != nil:
		r.Heuristic = Zero
	case q.Algorithm == Theta:
		r.Heuristic = Euclidean
	case q.Algorithm.Automatic() || r.Heuristic == Tightest:
		r.Heuristic = tightest(g.rule)
	}
	switch q.Algorithm {
	case Theta:
		if g.rule == grid.EightAny {
			r.Rule = grid.EightCut
		}
	case Auto, Index, Dijkstra:
		r.Optimal = true
	case AStar:
		r.Optimal = r.Heuristic.consistent(g, q.Weight)
	case BreadthFirst, IterativeDeepening: // they find the fewest moves
		r.Optimal = g.uniform() && (g.rule == grid.Four || g.grid.Diagonal() == 1)
	}
	r.Optimal = r.Optimal && !q.Smooth
}

func (s *Searcher) open(p grid.Point) bool {
	return s.graph.passable(p) && !s.blockers.blocks(s.graph, p)
}

// moves returns the legal moves from a cell.
func (s *Searcher) moves(cell int) grid.DirectionSet {
	return s.graph.moves[s.blockers.around(s.graph, cell)]
}

// askedGoals appends the query's goals to a list.
func (s *Searcher) askedGoals(list []grid.Point) []grid.Point {
	if len(s.query.Goals) == 0 {
		return append(list, s.query.To)
	}
	return append(list, s.query.Goals...)
}

func (s *Searcher) solve() Outcome {
	s.goals.points = slices.DeleteFunc(s.askedGoals(s.goals.points[:0]), func(p grid.Point) bool { return !s.open(p) })
	switch {
	case !s.open(s.query.From):
		return StartBlocked
	case s.query.IsGoal != nil:
		s.goals = goalSet{points: s.goals.points[:0], high: grid.Point(s.graph.bounds().Max), test: s.query.IsGoal}
		return s.run()
	case len(s.goals.points) == 0:
		return GoalBlocked
	case s.knownSeparate():
		return Separate
	}
	s.goals.index()
	outcome := s.run()
	if outcome == Separate && s.blockers.empty() {
		shared(s.graph, &s.graph.regions, newRegions) // for the next such query
	}
	return outcome
}

// knownSeparate answers from the regions, if an earlier failure had them labelled.
// A textbook search would visit each cell of the start's region once, so its counts are known too.
func (s *Searcher) knownSeparate() bool {
	regions, q := s.graph.regions.Load(), &s.query
	if regions == nil || q.Listener != nil || q.MaxCost != 0 || q.Algorithm.DepthBound() || q.Algorithm == Theta ||
		!q.Algorithm.Automatic() && !s.blockers.empty() {
		return false
	}
	home := regions.of(q.From)
	if slices.ContainsFunc(s.goals.points, func(p grid.Point) bool { return regions.of(p) == home }) {
		return false
	}
	if !q.Algorithm.Automatic() {
		s.result.Expanded, s.result.Reached = regions.size(home), regions.size(home)
	}
	return true
}

// run hands the query to the method that suits it.
func (s *Searcher) run() Outcome {
	switch algorithm := s.query.Algorithm; {
	case algorithm == Index && s.blockers.empty() && len(s.goals.points) == 1 && s.graph.currentIndex() != nil:
		return s.consult(s.graph.currentIndex())
	case algorithm.Automatic():
		return s.auto()
	case algorithm == Theta:
		return s.theta(nil)
	case algorithm.DepthBound():
		return s.deepen()
	case algorithm == BreadthFirst:
		return s.bestFirst(&s.queue)
	case algorithm == DepthFirst:
		return s.bestFirst(&s.stack)
	case algorithm == AStar && s.levelsApply():
		return s.levelAStar()
	case algorithm == Greedy || s.graph.uniform() && s.result.Heuristic == tightest(s.graph.rule):
		return s.bestFirst(&s.calendar.heap) // most of such a frontier is never due, and days would only take room
	default:
		return s.bestFirst(&s.calendar)
	}
}

// maxJumpGoals is how many goals are quicker to try one by one with jumps than all at once without.
const maxJumpGoals = 16

func (s *Searcher) auto() Outcome {
	if s.graph.jumpable() && s.blockers.empty() && s.goals.test == nil && len(s.goals.points) <= maxJumpGoals {
		s.result.Method = "jps"
		return s.jumper.search(s)
	}
	s.result.Method = "buckets"
	return s.bucketAStar()
}

// restart forgets the last search. Until a method says how dear its costs grew, the worst is assumed.
func (s *Searcher) restart() {
	if s.nodes.stored == nil { // one that only asks the index needs none
		s.nodes.stored = make([]node, s.graph.size())
	}
	s.nodes.forget(s.dearest)
	s.dearest = costCeiling
}

// placeForEachCell returns memory that the methods take turns to use.
func (s *Searcher) placeForEachCell() []place {
	if s.places == nil {
		s.places = make([]place, s.graph.size())
	}
	return s.places
}

// pollEvery is how many expansions pass between looks at the context.
const pollEvery = 1 << 10

func (s *Searcher) cancelled(expanded int) bool { return expanded%pollEvery == 0 && s.ctx.Err() != nil }

// arrive records the path to a cell, by following the arrivals back to the start.
func (s *Searcher) arrive(end grid.Point) Outcome {
	path, total := append(s.result.Path[:0], end), cost(0)
	last := grid.Directions
	for at, cell := end, s.graph.index(end); at != s.query.From; {
		back := s.nodes.at(cell).arrival().Opposite()
		total += s.graph.moveCost(cell, back)
		at, cell = at.Step(back), cell+s.graph.offset[back]
		if back == last {
			path = path[:len(path)-1]
		}
		path, last = append(path, at), back
	}
	slices.Reverse(path)
	s.result.Path, s.result.Cost = path, s.graph.metric.float(total)
	return Found
}

// report tells the listener of a step whose cell was reached by one move.
func (s *Searcher) report(kind EventKind, at grid.Point, arrival grid.Direction, g, h, f cost) {
	parent := at
	if at != s.query.From {
		parent = at.Step(arrival.Opposite())
	}
	s.reportFrom(kind, at, parent, g, h, f)
}

func (s *Searcher) reportFrom(kind EventKind, at, parent grid.Point, g, h, f cost) {
	m := s.graph.metric
	s.query.Listener(Event{Kind: kind, Cell: at, Parent: parent, G: m.float(g), H: m.float(h), F: m.float(f)})
}

// joining tells which event it is when a cell that held the old node joins the frontier.
func joining(old node) EventKind {
	if old.reached() {
		return Improve
	}
	return Reach
}
