package lab

import (
	"context"
	"fmt"

	"example.com/clew/grid"
	"example.com/clew/internal/child"
	"example.com/clew/search"
)

// A Verdict is what clew makes of an answer.
type Verdict struct {
	Kind   Kind   `json:"kind"`
	Detail string `json:"detail,omitempty"`
}

// A Kind is a sort of verdict.
type Kind string

// The kinds. Those from Failed on are faults of the program and not of its path.
const (
	Correct     Kind = "ok"
	Skipped     Kind = "skipped"
	WrongEnds   Kind = "wrong-ends"
	IllegalMove Kind = "illegal-move"
	MissedPath  Kind = "missed-path"
	NotOptimal  Kind = "not-optimal"
	WrongVisit  Kind = "wrong-visit"
	WrongCost   Kind = "wrong-cost"
	Failed      Kind = "failed"
	NotStarted  Kind = "not-started"
	Flooded     Kind = "flooded"
	Timeout     Kind = "timeout"
)

// IsFault reports whether something is wrong.
func (k Kind) IsFault() bool { return k != Correct && k != Skipped }

// Walk returns the cost of a list of cells as far as its moves are legal, and how many cells that is.
func (p Problem) Walk(cells []grid.Point) (cost float64, legal int) {
	for legal = min(len(cells), 1); legal < len(cells); legal++ {
		move, allowed := p.Grid.MoveCost(cells[legal-1], cells[legal])
		if !allowed {
			break
		}
		cost += move
	}
	return cost, legal
}

// Check runs a program on a problem, and judges its answer by what the method guarantees there.
func Check(ctx context.Context, program child.Program, p Problem, m Method) (Answer, error) {
	answer, err := Ask(ctx, program, p, m)
	if err != nil || answer.Verdict.Kind != "" {
		return answer, err
	}
	ours, err := p.solve(ctx, m)
	answer.Verdict = p.judge(answer, m, ours)
	return answer, err
}

func (p Problem) judge(a Answer, m Method, ours search.Result) Verdict {
	fault := func(kind Kind, format string, args ...any) Verdict {
		return Verdict{kind, fmt.Sprintf(format, args...)}
	}
	path := a.Path
	cost, legal := p.Walk(path)
	fewestMoves := m.Algorithm == search.BreadthFirst || m.Algorithm == search.IterativeDeepening
	switch {
	case len(path) == 0 && ours.Found():
		return fault(MissedPath, "it found no path, and there is one with waypoints %s", waypoints(ours.Path))
	case len(path) == 0:
	case path[0] != p.Start || path[len(path)-1] != p.Goal:
		return fault(WrongEnds, "its path runs from %v to %v, and must run from %v to %v", path[0], path[len(path)-1], p.Start, p.Goal)
	case legal < len(path):
		return fault(IllegalMove, "move %d, from %v to %v, %s", legal, path[legal-1], path[legal], p.whyIllegal(path[legal-1], path[legal]))
	case ours.Optimal && dearer(cost, ours.Cost):
		return fault(NotOptimal, "its path costs %.3f, and it missed one of %.3f with waypoints %s", cost, ours.Cost, waypoints(ours.Path))
	case fewestMoves && ours.Found() && len(path)-1 > ours.Path.Moves():
		return fault(NotOptimal, "its path has %d moves, and it missed one of %d with waypoints %s", len(path)-1, ours.Path.Moves(), waypoints(ours.Path))
	case a.Cost != nil && (*a.Cost > cost+costSlack || *a.Cost < cost-costSlack):
		return fault(WrongCost, "it says that its path costs %.3f, and that path costs %.3f", *a.Cost, cost)
	}
	for _, cell := range a.Visited {
		if !p.Grid.At(cell).Passable() {
			return fault(WrongVisit, "it says that it visited %v, which is a wall or off the map", cell)
		}
	}
	return Verdict{Kind: Correct}
}

// costSlack allows for a cost printed with two decimals.
const costSlack = 0.006

func (p Problem) whyIllegal(from, to grid.Point) string {
	_, adjacent := grid.DirectionOf(to.Sub(from))
	switch {
	case !adjacent:
		return "is not to a neighbouring cell"
	case !p.Grid.Contains(to):
		return "leaves the map"
	case !p.Grid.At(to).Passable() || !p.Grid.At(from).Passable():
		return "goes through a wall"
	default:
		return fmt.Sprintf("is a diagonal that the rule %v does not allow", p.Grid.Rule())
	}
}

func waypoints(path search.Path) string {
	const most = 12
	text := fmt.Sprint(path[:min(len(path), most)])
	if text = text[1 : len(text)-1]; len(path) > most {
		text += " and on"
	}
	return text
}
