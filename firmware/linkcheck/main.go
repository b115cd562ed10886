// Linkcheck uses all of the chip code, so that linking it for the Cortex-M0+ with no Go runtime
// shows that none of it allocates or needs one. See firmware/check.
package main

import (
	"example.com/clew/maze"
	"example.com/clew/mouse"
)

const side = 16

var (
	records [side * side]maze.Record
	storage [10000]uint32
	known   maze.Maze
	robot   mouse.Mouse
	planner mouse.Planner

	follower    mouse.WallFollower
	learner     mouse.Learner
	backtracker mouse.Backtracker
	flooder     mouse.Flooder
	shortest    mouse.Shortest
	fastest     mouse.Fastest
)

func main() {
	follower.Hand, learner, fastest.Profile = mouse.Left, mouse.NewLearner(), mouse.DefaultProfile()
	search(&follower)
	search(&learner)
	search(&backtracker)
	search(&flooder)
	search(&shortest)
	search(&fastest)
	planner.Init(&known, fastest.Profile, storage[:])
	if planner.Plan(maze.Sure) != mouse.Never {
		for trace := planner.Trace(); trace.Advance(); {
			robot.Pose = trace.Pose
		}
	}
}

func search(strategy mouse.Strategy) {
	known.Init(side, side, maze.Unknown, records[:])
	known.GoalInCentre()
	robot.Begin(&known, strategy, storage[:strategy.Words(side, side)])
	for action := mouse.Forward; action != mouse.Stop; {
		action = robot.Step(mouse.Walls{})
	}
}
