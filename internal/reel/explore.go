package reel

import (
	"encoding/binary"
	"math"

	"example.com/clew/explore"
	"example.com/clew/grid"
	"example.com/clew/internal/job"
)

// candidateBudget bounds the cells searched to price search points, since each pricing may search the whole map.
const candidateBudget = 100_000_000

// An Exploration has a frame for each move, each sweep of a camera, and each choice made standing still.
// Frame 0 is before the first look. Each list has an entry for each frame.
type Exploration struct {
	Moves    []int     `json:"moves"`  // how far along the walk the robot is
	Facing   []int     `json:"facing"` // the sweep's direction, N, E, S, W from 0, or -1
	Plan     []int     `json:"plan"`   // the plan in force, or -1
	Distance []float32 `json:"distance"`
	Coverage []float32 `json:"coverage"`
	Plans    []Plan    `json:"plans"`
	// SeenAt has a little-endian word for each cell: the frame in which it was first seen, or 0.
	SeenAt []byte `json:"-"`

	width, priced int
}

// A Plan is a target and the way there. Each candidate is x, y and its cost.
type Plan struct {
	Way        []job.Cell   `json:"way"`
	Candidates [][3]float32 `json:"candidates"`
}

// NewExploration returns an empty recording.
func NewExploration(g *grid.Grid) *Exploration {
	return &Exploration{
		Moves: []int{0}, Facing: []int{-1}, Plan: []int{-1}, Distance: []float32{0}, Coverage: []float32{0}, Plans: []Plan{},
		SeenAt: make([]byte, 4*g.Width()*g.Height()), width: g.Width(),
	}
}

// advance adds a frame like the last, and returns its number.
func (x *Exploration) advance() int {
	last := len(x.Moves) - 1
	x.Moves, x.Facing, x.Plan = append(x.Moves, x.Moves[last]), append(x.Facing, -1), append(x.Plan, x.Plan[last])
	x.Distance, x.Coverage = append(x.Distance, x.Distance[last]), append(x.Coverage, x.Coverage[last])
	return last + 1
}

// Listen is an exploration's listener.
func (x *Exploration) Listen(event explore.Event) {
	frame := len(x.Moves) - 1
	switch e := event.(type) {
	case explore.Moved:
		frame = x.advance()
		x.Moves[frame]++
		x.Distance[frame] = float32(e.Distance)
	case explore.Looked:
		if e.Facing != explore.AllRound {
			frame = x.advance()
			x.Facing[frame] = int(e.Facing)
		} else if frame == 0 {
			frame = x.advance()
		}
		for _, p := range e.Seen {
			binary.LittleEndian.PutUint32(x.SeenAt[4*(p.Y*x.width+p.X):], uint32(frame))
		}
		x.Coverage[frame] = float32(e.Coverage)
	case explore.Chose:
		if e.LookOnArrival {
			frame = x.advance()
		}
		x.Plan[frame], x.Plans = len(x.Plans), append(x.Plans, x.planOf(e))
	}
}

func (x *Exploration) planOf(e explore.Chose) Plan {
	plan := Plan{Way: job.Waypoints(e.Path), Candidates: [][3]float32{}}
	if e.LookOnArrival {
		x.priced += len(x.SeenAt) / 4
	}
	if e.Candidates == nil || x.priced > candidateBudget {
		return plan
	}
	for _, c := range e.Candidates() {
		if !math.IsInf(c.Cost, 0) {
			plan.Candidates = append(plan.Candidates, [3]float32{float32(c.Cell.X), float32(c.Cell.Y), float32(c.Cost)})
		}
	}
	return plan
}
