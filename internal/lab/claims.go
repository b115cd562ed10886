// Package lab is for teaching search: what can be claimed of a map, maps that show
// each claim, and the checking of a student's own program.
package lab

import (
	"context"

	"example.com/clew/grid"
	"example.com/clew/search"
)

// A Problem is a map with its two ends.
type Problem struct {
	Grid        *grid.Grid
	Start, Goal grid.Point
}

// A Method is an algorithm, with a heuristic if it uses one.
type Method struct {
	Algorithm search.Algorithm `json:"algorithm"`
	Heuristic search.Heuristic `json:"heuristic"`
}

// Name is the course's name for the algorithm.
func (m Method) Name() string {
	if m.Algorithm == search.Dijkstra {
		return "ucs"
	}
	return m.Algorithm.String()
}

func (m Method) String() string {
	if m.Algorithm.Informed() {
		return m.Name() + " " + m.Heuristic.String()
	}
	return m.Name()
}

// Query asks for the problem to be solved by a method.
func (p Problem) Query(m Method) search.Query {
	return search.Query{From: p.Start, To: p.Goal, Algorithm: m.Algorithm, Heuristic: m.Heuristic}
}

func (p Problem) solve(ctx context.Context, m Method) (result search.Result, err error) {
	err = search.New(p.Grid).Search(ctx, p.Query(m), &result)
	return result, err
}

// dearer allows for the rounding in a student's arithmetic.
func dearer(a, b float64) bool { return a > b+1e-6*(1+b) }

// A Claim is something that may be true of a map.
type Claim struct {
	Name, Text string
	method     Method
	holds      func(its, ucs search.Result) bool
}

// Compares returns the two searches that the claim is about.
func (c Claim) Compares() []Method { return []Method{c.method, {Algorithm: search.Dijkstra}} }

func costsMore(its, ucs search.Result) bool { return dearer(its.Cost, ucs.Cost) }
func costsSame(its, ucs search.Result) bool { return !costsMore(its, ucs) }

// Claims lists them all. Each compares one method with uniform-cost search.
var Claims = []Claim{
	{"bfs-not-optimal", "breadth-first is not optimal", Method{Algorithm: search.BreadthFirst}, costsMore},
	{"bfs-equals-ucs", "breadth-first equals uniform cost", Method{Algorithm: search.BreadthFirst}, costsSame},
	{"dfs-optimal", "depth-first finds the optimum", Method{Algorithm: search.DepthFirst}, costsSame},
	{"greedy-optimal", "greedy is optimal", Method{search.Greedy, search.Euclidean}, costsSame},
	{"greedy-not-optimal", "greedy is not optimal", Method{search.Greedy, search.Euclidean}, costsMore},
	{"astar-beats-ucs", "A* beats uniform cost", Method{search.AStar, search.Euclidean}, func(its, ucs search.Result) bool {
		return costsSame(its, ucs) && its.Expanded < ucs.Expanded
	}},
	{"astar-equals-ucs", "A* equals uniform cost", Method{search.AStar, search.Euclidean}, func(its, ucs search.Result) bool {
		return costsSame(its, ucs) && its.Expanded == ucs.Expanded
	}},
	{"manhattan-misleads", "Manhattan makes A* wrong", Method{search.AStar, search.Manhattan}, costsMore},
}

// Holding returns the claims that are true of a problem. None is, if it has no path.
func Holding(ctx context.Context, p Problem) (holding []Claim, err error) {
	ucs, err := p.solve(ctx, Method{Algorithm: search.Dijkstra})
	results := map[Method]search.Result{}
	for i := 0; i < len(Claims) && err == nil && ucs.Found(); i++ {
		claim := Claims[i]
		if _, solved := results[claim.method]; !solved {
			results[claim.method], err = p.solve(ctx, claim.method)
		}
		if claim.holds(results[claim.method], ucs) {
			holding = append(holding, claim)
		}
	}
	return holding, err
}
