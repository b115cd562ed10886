// Package runfile saves and reads a mouse's runs in the RP2040 maze simulator's formats:
// a .plan has every step, and a .soluct the route that was found.
// It also reads clew's own files of a robot's profile and a learner's weights.
package runfile

import (
	"context"
	"math"
	"path/filepath"
	"strconv"

	"example.com/clew/mapfile"
	"example.com/clew/maze"
	"example.com/clew/mouse"
	"example.com/clew/mouse/sim"
)

// Meta says who made a run, and when. Every field may be empty.
type Meta struct {
	Name   string `json:"name"`
	Email  string `json:"email"`
	GitHub string `json:"github"`
	Date   string `json:"date"`
}

// DateLayout is the form of Meta.Date.
const DateLayout = "2006-01-02T15:04:05-0700"

// A figure is written with two decimals.
type figure float64

func (f figure) MarshalJSON() ([]byte, error) {
	return strconv.AppendFloat(nil, math.Round(float64(f)*100)/100+0, 'f', 2, 64), nil
}

type header struct {
	MapFile string `json:"map_file"`
	Width   int    `json:"width"`
	Height  int    `json:"height"`
}

type solution struct {
	header
	Entrance mapfile.RP2040Pose `json:"entrance"`
	Goal     mapfile.RP2040Cell `json:"goal"`
	Metrics  struct {
		Steps      int    `json:"steps"`
		Collisions int    `json:"collisions"`
		Seconds    figure `json:"time_s"`
		Cost       int    `json:"cost"`
	} `json:"metrics"`
	Path []mapfile.RP2040Cell `json:"path"`
	Meta Meta                 `json:"meta"`
}

type plan struct {
	header
	Start   mapfile.RP2040Pose `json:"start"`
	Goal    mapfile.RP2040Cell `json:"goal"`
	Result  string             `json:"result"`
	Summary struct {
		Steps      int    `json:"steps"`
		Collisions int    `json:"collisions"`
		Score      figure `json:"score"`
	} `json:"summary"`
	Attempt []step `json:"attempt"`
	Meta    Meta   `json:"meta"`
}

type step struct {
	Number     int                `json:"i"`
	From       mapfile.RP2040Cell `json:"from"`
	To         mapfile.RP2040Cell `json:"to"`
	Heading    uint8              `json:"heading"`
	Action     string             `json:"action"`
	Moved      bool               `json:"moved"`
	Event      string             `json:"event"`
	Reward     figure             `json:"delta_score"`
	Score      figure             `json:"score_after"`
	Collisions int                `json:"collisions"`
}

var actionNames = []string{mouse.Forward: "Forward", mouse.Right: "Right", mouse.Back: "Back", mouse.Left: "Left"}

// Save writes a run beside its maze's file, under the next free numbers, and returns the names.
// A run that found no route has only a .plan.
func Save(ctx context.Context, mazeFile string, run *sim.Run, route []maze.Cell, meta Meta) (names []string, err error) {
	m := run.Known
	convert := func(c maze.Cell) mapfile.RP2040Cell { return mapfile.ToRP2040(c, m.Height()) }
	p := plan{
		header: header{filepath.Base(mazeFile), m.Width(), m.Height()}, Result: "fail", Attempt: []step{}, Meta: meta,
		Start: mapfile.RP2040Pose{RP2040Cell: convert(m.Start), Heading: uint8(m.Heading)}, Goal: convert(append(maze.Goals(m), m.Start)[0]),
	}
	p.Summary.Steps, p.Summary.Collisions, p.Summary.Score = run.Steps, run.Collisions, figure(run.Score)
	var sofar sim.Tally
	for _, e := range run.Events {
		sofar.Add(e, mouse.DefaultProfile())
		event := e.Action.String()
		if e.Collided {
			event = "collision"
		}
		p.Attempt = append(p.Attempt, step{
			sofar.Steps, convert(e.From.At), convert(e.To().At), uint8(e.From.Heading), actionNames[e.Action], !e.Collided,
			event, figure(e.Action.Reward(e.Collided)), figure(sofar.Score), sofar.Collisions,
		})
	}
	if run.Outcome == sim.Goal {
		p.Result, p.Goal = "success", convert(route[len(route)-1])
		s := solution{header: p.header, Entrance: p.Start, Goal: p.Goal, Meta: meta}
		s.Metrics.Steps, s.Metrics.Collisions = run.Steps, run.Collisions
		s.Metrics.Seconds, s.Metrics.Cost = figure(run.Millis/1000), run.Steps+5*run.Collisions
		for _, c := range route {
			s.Path = append(s.Path, convert(c))
		}
		name, err := writeNumbered(ctx, mazeFile, "_solution_", ".soluct", s)
		if err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	name, err := writeNumbered(ctx, mazeFile, "_plan_", ".plan", p)
	return append(names, name), err
}
