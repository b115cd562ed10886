package job

import (
	"context"
	"fmt"

	"example.com/clew/mapfile"
	"example.com/clew/maze"
	"example.com/clew/mouse"
	"example.com/clew/mouse/sim"
)

// MazeInfo describes a wall maze.
type MazeInfo struct {
	Format       mapfile.Format `json:"format"`
	Width        int            `json:"width"`
	Height       int            `json:"height"`
	Start        Cell           `json:"start"`
	Heading      string         `json:"heading"`
	Goals        []Cell         `json:"goals"`
	UnknownWalls int            `json:"unknown_walls"`
	Shortest     int            `json:"shortest"` // moves, or -1
	BrokenRules  []string       `json:"broken_rules"`
}

// DescribeMaze measures a maze, and holds it against the contest rules.
func DescribeMaze(ctx context.Context, source *mapfile.Map) (*MazeInfo, error) {
	m := source.Maze
	route, _ := maze.Shortest(m, maze.Sure)
	info := &MazeInfo{
		Format: source.Format, Width: m.Width(), Height: m.Height(), Start: mazeCell(m.Start), Heading: m.Heading.String(),
		Goals: MazeCells(maze.Goals(m)), Shortest: len(route) - 1, BrokenRules: []string{},
	}
	var gaps, entrances, wallsInGoal, barePosts int
	offCentre := false
	for i := range m.Size() {
		c := m.Cell(i)
		info.UnknownWalls += (m.Unseen(i) & (maze.North.Side() | maze.East.Side())).Count()
		offCentre = offCentre || m.GoalAt(i) != m.InCentre(c)
		north, east := c.Step(maze.North), c.Step(maze.East)
		if m.CanGo(c, maze.North) && m.CanGo(c, maze.East) && m.CanGo(north, maze.East) && m.CanGo(east, maze.North) &&
			(!m.GoalAt(i) || !m.IsGoal(north.Step(maze.East))) {
			barePosts++
		}
		for side := maze.North; side < maze.Headings && (m.GoalAt(i) || m.Border(c) != 0); side++ {
			switch open, next := m.Wall(c, side) == maze.Absent, c.Step(side); {
			case !m.Contains(next) && open:
				gaps++
			case m.GoalAt(i) && !m.IsGoal(next) && open:
				entrances++
			case m.GoalAt(i) && m.IsGoal(next) && !open && side < maze.South:
				wallsInGoal++
			}
		}
	}
	breaks := func(broken bool, format string, args ...any) {
		if broken {
			info.BrokenRules = append(info.BrokenRules, fmt.Sprintf(format, args...))
		}
	}
	classic := m.Width() == 16 && m.Height() == 16
	breaks(!classic && (m.Width() != m.Height() || m.Width() > 32 || m.Width() < 16), "the size is neither 16×16 (classic) nor a square of up to 32×32 (half-size)")
	breaks(gaps > 0, "the border is open in %s", Plural(gaps, "place"))
	breaks(m.Border(m.Start).Count() < 2, "the start is not in a corner")
	breaks(m.Ways(m.Index(m.Start), maze.Sure) != m.Heading.Side(), "the start does not have three walls and open ahead")
	breaks(classic && offCentre, "the goal is not the four centre cells, as a classic maze's is")
	breaks(classic && entrances > 1, "the goal has %d entrances, and a classic maze's has one", entrances)
	breaks(wallsInGoal > 0, "the goal has %s inside it", Plural(wallsInGoal, "wall"))
	breaks(barePosts > 0, "no wall touches %s outside the goal", Plural(barePosts, "post"))
	breaks(route == nil, "no route leads from the start to the goal")
	if max(m.Width(), m.Height()) > mouse.MaxSide {
		return info, nil
	}
	for _, hand := range []mouse.Action{mouse.Left, mouse.Right} {
		run, err := sim.Search(ctx, m, &mouse.WallFollower{Hand: hand}, sim.Options{})
		if err != nil {
			return nil, err
		}
		breaks(run.Outcome == sim.Goal, "a %v-hand wall follower reaches the goal", hand)
	}
	return info, nil
}
