package job

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/clew/grid"
	"example.com/clew/mapfile"
	"example.com/clew/maze"
	"example.com/clew/render"
	"example.com/clew/search"
)

func mazeCell(c maze.Cell) Cell { return Cell{c.X, c.Y} }

// MazeCells gives cells of a maze as JSON has them.
func MazeCells(list []maze.Cell) []Cell {
	cells := make([]Cell, len(list))
	for i, c := range list {
		cells[i] = mazeCell(c)
	}
	return cells
}

// Marks takes the place of a map's own start or goal.
type Marks struct {
	From string
	To   []string
}

// Apply changes a maze, whose cells count from the bottom left.
func (k Marks) Apply(m *maze.Maze) error {
	cell := func(text string) (maze.Cell, error) {
		p, err := grid.ParsePoint(text)
		if err == nil && !m.Contains(maze.Cell(p)) {
			err = fmt.Errorf("%v is outside the maze, whose cells run from 0,0 to %d,%d", p, m.Width()-1, m.Height()-1)
		}
		return maze.Cell(p), err
	}
	if k.From != "" {
		start, err := cell(k.From)
		if err != nil {
			return flagError("from", err)
		}
		m.Start = start
	}
	if k.To != nil {
		for _, old := range maze.Goals(m) {
			m.SetGoal(old, false)
		}
	}
	for _, text := range k.To {
		goal, err := cell(text)
		if err != nil {
			return flagError("to", err)
		}
		m.SetGoal(goal, true)
	}
	return nil
}

// runInMaze solves a wall maze four ways. Auto floods the maze itself, and the textbook searches run on its grid map.
func (r PathRequest) runInMaze(ctx context.Context, source *mapfile.Map) (*PathResult, error) {
	m := source.Maze
	q, err := r.query()
	if err != nil {
		return nil, err
	}
	if r.Radius != "" || r.Terrain != nil || r.Blockers != nil || r.MaxCost != "" || r.Closest || r.ShowSearch || q.AnyAngle() {
		return nil, errors.New("--radius, --terrain, --block, --max-cost, --closest, --show-search, --smooth and theta are for grid maps: clew convert turns a maze into one")
	}
	if err := r.Apply(m); err != nil {
		return nil, err
	}
	var route []maze.Cell
	found := search.Result{Outcome: search.Separate, Optimal: true, Method: "flood", Heuristic: search.Zero, Rule: grid.Four}
	if q.Algorithm.Automatic() {
		outlook := maze.Sure
		if r.UnknownFree {
			outlook = maze.Hopeful
		}
		var contours maze.Contours
		route, contours = maze.Shortest(m, outlook)
		found.Reached = len(slices.DeleteFunc(contours, func(height uint32) bool { return height == maze.Unreached }))
		found.Expanded = found.Reached
	} else if route, err = r.searchAsGrid(ctx, source, q, &found); err != nil {
		return nil, err
	}

	found.Path = nil
	for _, c := range route {
		found.Path, found.Outcome, found.Cost = found.Path.Extend(grid.Point(c)), search.Found, float64(len(route)-1)
	}
	q.From = grid.Point(m.Start)
	for _, goal := range maze.Goals(m) {
		q.Goals = append(q.Goals, grid.Point(goal))
	}
	result := newPathResult(q, found)
	result.Reason, result.MazeRoute = reason(nil, search.Unit{}, q, found.Outcome), route
	result.Animation = func() (render.Animation, error) {
		return render.Still(render.MazeScene{Maze: m, Route: route, Line: route}.Picture()), nil
	}
	return result, nil
}

// searchAsGrid counts only the grid's cells that are the maze's, and not its doorways.
func (r PathRequest) searchAsGrid(ctx context.Context, source *mapfile.Map, q search.Query, found *search.Result) (route []maze.Cell, err error) {
	m, asGrid := source.Maze, source.AsGrid()
	q.From, q.MaxDepth = *asGrid.Start, 2*q.MaxDepth
	for _, goal := range maze.Goals(m) {
		q.Goals = append(q.Goals, mapfile.GridPoint(m, goal))
	}
	var counts [search.Deepen + 1]int
	q.Listener = func(e search.Event) {
		if e.Kind == search.Deepen {
			counts[search.Reach] = 0
		} else if _, isCell := mapfile.MazeCell(m, e.Cell); isCell {
			counts[e.Kind]++
		}
	}
	graph, _, err := r.graph(asGrid)
	if err == nil {
		err = graph.NewSearcher().Search(ctx, q, found)
	}
	found.Expanded, found.Reached = counts[search.Expand], counts[search.Reach]
	for p := range found.Path.Cells() {
		if c, isCell := mapfile.MazeCell(m, p); isCell {
			route = append(route, c)
		}
	}
	return route, err
}
