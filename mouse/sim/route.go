package sim

import (
	"iter"
	"slices"

	"example.com/clew/maze"
	"example.com/clew/mouse"
)

// A FastRun is the fastest way from the start to a goal.
type FastRun struct {
	Time    mouse.Time // mouse.Never if there is none
	Heading maze.Heading
	Motions []mouse.Motion
	Cells   []maze.Cell
}

// PlanFastRun finds the fastest run through a maze.
func PlanFastRun(m *maze.Maze, profile mouse.Profile, outlook maze.Outlook) FastRun {
	var planner mouse.Planner
	planner.Init(m, profile, make([]uint32, mouse.PlannerWords(m.Width(), m.Height())))
	run := FastRun{Time: planner.Plan(outlook)}
	if run.Time == mouse.Never {
		return run
	}
	for motion, ok := planner.Next(planner.Start()); ok; motion, ok = planner.Next(motion.End) {
		run.Motions = append(run.Motions, motion)
	}
	trace := planner.Trace()
	for run.Heading, run.Cells = trace.Heading, []maze.Cell{m.Start}; trace.Advance(); {
		run.Cells = append(run.Cells, trace.At)
	}
	return run
}

// TimeRoute returns the time of a fast run along one route.
func TimeRoute(world *maze.Maze, route []maze.Cell, profile mouse.Profile) mouse.Time {
	corridor := Blank(world)
	for i := 1; i < len(route); i++ {
		side, _ := route[i-1].Toward(route[i])
		corridor.SetWall(route[i-1], side, maze.Absent)
	}
	return PlanFastRun(corridor, profile, maze.Sure).Time
}

// Route returns the route that a strategy would run after its search, or nil, and whether what it has seen proves that the best.
// For Fastest it is the fastest known, and proven if none can be faster. For others it is proven if none can have fewer cells:
// one that has come home takes the shortest known, and one that stopped at the goal the way it came.
func Route(strategy mouse.Strategy, known *maze.Maze, walk []maze.Cell) (route []maze.Cell, proven bool) {
	if !slices.ContainsFunc(walk, known.IsGoal) {
		return nil, false
	}
	if fastest, ok := strategy.(*mouse.Fastest); ok {
		sure := PlanFastRun(known, fastest.Profile, maze.Sure)
		return sure.Cells, sure.Time == PlanFastRun(known, fastest.Profile, maze.Hopeful).Time
	}
	if strategy != nil && walk[len(walk)-1] == known.Start {
		route, _ = maze.Shortest(known, maze.Sure)
	} else {
		route = walkedRoute(known, walk)
	}
	hoped, _ := maze.Shortest(known, maze.Hopeful)
	return route, len(route) == len(hoped)
}

// trails yields, after each cell of a walk, the way from the start to it with loops and dead ends cut out.
func trails(m *maze.Maze, walk []maze.Cell) iter.Seq[[]maze.Cell] {
	return func(yield func([]maze.Cell) bool) {
		var trail []maze.Cell
		place := make([]int, m.Size())
		for _, c := range walk {
			if earlier := place[m.Index(c)]; earlier < len(trail) && trail[earlier] == c {
				trail = trail[:earlier]
			}
			if place[m.Index(c)], trail = len(trail), append(trail, c); !yield(trail) {
				return
			}
		}
	}
}

// Trail returns the way from the start to the end of a walk, with loops and dead ends cut out.
func Trail(m *maze.Maze, walk []maze.Cell) (last []maze.Cell) {
	for trail := range trails(m, walk) {
		last = trail
	}
	return last
}

// walkedRoute returns the shortest of a walk's trails that end in a goal.
func walkedRoute(m *maze.Maze, walk []maze.Cell) (best []maze.Cell) {
	for trail := range trails(m, walk) {
		if m.IsGoal(trail[len(trail)-1]) && (best == nil || len(trail) < len(best)) {
			best = slices.Clone(trail)
		}
	}
	return best
}

// Seen returns the walls of the world that lie beside a walk.
func Seen(world *maze.Maze, walk []maze.Cell) *maze.Maze {
	known := Blank(world)
	for _, c := range walk {
		for side := range maze.Headings {
			known.SetWall(c, side, maze.Present)
			if world.CanGo(c, side) {
				known.SetWall(c, side, maze.Absent)
			}
		}
	}
	return known
}
