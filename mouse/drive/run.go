package drive

import (
	"example.com/clew/maze"
	"example.com/clew/mouse"
)

// Run makes the fastest run that is known, from the start to the goal, with a beep at each end.
func (p *Pilot) Run(known *maze.Maze, storage []uint32) Outcome {
	p.planner.Init(known, p.profile.Motions(), storage)
	if p.planner.Plan(maze.Sure) == mouse.Never {
		return NoRoute
	}
	p.setOut()
	p.Beep()
	trace := p.planner.Trace()
	p.turn(p.Mouse.Heading, p.Mouse.Go(trace.Heading))
	pose := trace.Pose
	for ; p.helm.trouble == Running && trace.Advance(); pose = trace.Pose {
		if trace.Heading != pose.Heading {
			p.corner(pose, pose.Go(trace.Heading))
		}
	}
	p.sprint(pose, 0, 0)
	p.Mouse.Pose = pose
	outcome := p.halt(Done)
	if outcome == Done {
		p.Beep()
	}
	return outcome
}

// sprint goes straight to some way short of a cell's middle, and gets there at a speed.
func (p *Pilot) sprint(to mouse.Pose, short, exit float32) {
	ahead := compass[to.Heading]
	p.start(leg{kind: straight, end: p.middle(to.At).minus(ahead.times(short)), ahead: ahead, cruise: p.profile.TopSpeed, exit: exit})
	p.finishLeg()
	if p.helm.trouble == Running {
		p.helm.chassis.show(to.At.X, to.At.Y)
	}
}

// corner goes straight to a cell, and turns in it.
func (p *Pilot) corner(in mouse.Pose, turn mouse.Action) {
	radius, speed := p.profile.CellMM/2, p.profile.TurnSpeed
	if speed == 0 {
		p.sprint(in, 0, 0)
		p.turn(in.Heading, turn)
		return
	}
	p.sprint(in, radius, speed)
	before, after := compass[in.Heading], compass[in.After(turn).Heading]
	end := p.middle(in.At).plus(after.times(radius))
	p.start(leg{kind: curve, end: end, ahead: after, cruise: speed, exit: speed, centre: end.minus(before.times(radius)), side: before.cross(after)})
	p.finishLeg()
}
