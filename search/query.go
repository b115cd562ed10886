package search

import (
	"errors"
	"fmt"
	"strings"

	"example.com/clew/grid"
	"example.com/clew/internal/names"
)

// A Query asks for a path. Only From and To are needed.
type Query struct {
	From, To grid.Point
	// Goals, if there are any, take the place of To: the path leads to the one that is cheapest to reach.
	Goals []grid.Point
	// IsGoal, unless nil, takes the place of both, for goals too many to list. It gives the search no heuristic.
	IsGoal func(grid.Point) bool

	Algorithm Algorithm
	// Heuristic and Weight steer AStar, which orders cells by g + Weight×h. Greedy uses Heuristic alone.
	// A Weight of 0 stands for 1. Other algorithms ignore both.
	Heuristic Heuristic
	Weight    float64

	// MaxCost, unless 0, rules out dearer paths.
	MaxCost float64
	// MaxDepth is the most moves that DepthLimited, which needs it, and IterativeDeepening may make.
	MaxDepth int
	// MaxWork is the most cells that those two may expand. 0 stands for DefaultMaxWork.
	MaxWork int

	// Blockers are walls for this query alone. One on From is ignored,
	// so the places of all units, the moving one included, can be passed as they are.
	Blockers []grid.Point
	// Closest asks, when no goal can be reached, for the best path to the reachable cell nearest to a goal.
	Closest bool
	// Smooth replaces the path with one at any angle that costs no more.
	Smooth bool
	// Listener is told of each step. It must not use the searcher or edit the grid.
	Listener func(Event)
}

const (
	// DefaultMaxWork stops the depth-limited searches after a second or two.
	DefaultMaxWork = 50_000_000
	// MaxHeuristicWeight is the greatest Query.Weight.
	MaxHeuristicWeight = 1000
)

// AnyAngle reports whether the path's waypoints may lie at any angle to each other.
func (q *Query) AnyAngle() bool { return q.Smooth || q.Algorithm == Theta }

func (q *Query) check() error {
	switch {
	case !algorithmNames.Valid(q.Algorithm):
		return fmt.Errorf("there is no %v", q.Algorithm)
	case !heuristicNames.Valid(q.Heuristic):
		return fmt.Errorf("there is no %v", q.Heuristic)
	case !(q.Weight >= 0 && q.Weight <= MaxHeuristicWeight):
		return fmt.Errorf("a heuristic's weight is from 0 to %d, not %v", MaxHeuristicWeight, q.Weight)
	case !(q.MaxCost >= 0) || q.MaxDepth < 0 || q.MaxWork < 0:
		return errors.New("a limit must be a number, zero or more")
	case q.IsGoal != nil && q.Closest:
		return errors.New("the closest cell needs goals that are listed")
	case q.Algorithm == DepthLimited && q.MaxDepth == 0:
		return errors.New("depth-limited search needs a depth limit")
	}
	return nil
}

// An Algorithm is a way to search.
type Algorithm uint8

// The algorithms. Those from AStar to IterativeDeepening are the textbook's, step for step.
const (
	Auto               Algorithm = iota // "auto": the fastest optimal method for the map and the query
	AStar                               // "astar"
	Dijkstra                            // "dijkstra" or "ucs": uniform cost
	BreadthFirst                        // "bfs"
	DepthFirst                          // "dfs"
	Greedy                              // "greedy"
	DepthLimited                        // "dls"
	IterativeDeepening                  // "iddfs"
	// Index, "index", looks the best path up in the graph's index, which the first such query builds if BuildIndex has not.
	// After an edit, and for a map or a query that an index does not suit, it searches as Auto does.
	Index
	Theta // "theta": a path at any angle, nearly always close to the best
)

var (
	algorithmNames   = names.Of[Algorithm]("algorithm", "auto", "astar", "dijkstra", "bfs", "dfs", "greedy", "dls", "iddfs", "index", "theta")
	algorithmAliases = map[string]Algorithm{
		"a*": AStar, "theta*": Theta, "ucs": Dijkstra, "uniform-cost": Dijkstra, "breadth-first": BreadthFirst, "depth-first": DepthFirst,
		"depth-limited": DepthLimited, "ids": IterativeDeepening, "iterative-deepening": IterativeDeepening,
	}
)

// String gives the algorithm's name.
func (a Algorithm) String() string { return algorithmNames.Name(a) }

// MarshalText gives the algorithm's name.
func (a Algorithm) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads an algorithm's name, short or long.
func (a *Algorithm) UnmarshalText(text []byte) error {
	if alias, ok := algorithmAliases[strings.ToLower(string(text))]; ok {
		*a = alias
		return nil
	}
	return algorithmNames.Parse(a, text)
}

// Informed reports whether the algorithm uses Query.Heuristic.
func (a Algorithm) Informed() bool { return a == AStar || a == Greedy }

// Automatic reports whether the algorithm chooses its own method, and so counts no textbook's steps.
func (a Algorithm) Automatic() bool { return a == Auto || a == Index }

// DepthBound reports whether the algorithm uses Query.MaxDepth and Query.MaxWork.
func (a Algorithm) DepthBound() bool { return a == DepthLimited || a == IterativeDeepening }

// An Event is one step of a search.
type Event struct {
	Kind EventKind
	// Cell was reached from Parent. The start is its own parent.
	Cell, Parent grid.Point
	// G is the cost so far and H the estimate of the rest. F is what the frontier is ordered by:
	// G + Weight×H for A*, H for greedy search, and G for the searches that have no estimate.
	G, H, F float64
}

// An EventKind says what happened in a step.
type EventKind uint8

// The kinds of event.
const (
	Reach   EventKind = iota // the cell joined the frontier for the first time
	Improve                  // it joined again, by a better way
	Expand                   // it left the frontier, and its neighbours are tried next
	Deepen                   // iterative deepening forgets everything, and starts again with the depth limit F
)

var eventNames = names.Of[EventKind]("event", "reach", "improve", "expand", "deepen")

// String gives the kind's name.
func (k EventKind) String() string { return eventNames.Name(k) }
