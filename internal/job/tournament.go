package job

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/clew/mapfile"
	"example.com/clew/mouse/mms"
	"example.com/clew/mouse/sim"
)

// A TournamentRequest asks for strategies and programs to be run over many mazes.
type TournamentRequest struct {
	Paths      []string
	Strategies []string
	Programs   []string
	Mouse      MouseRequest // what all the mice share
	Shard      Shard
	Workers    int
}

// A contest is what one kind of tournament adds to the runner.
type contest struct {
	Plan
	// play runs an entrant on a map. An error means that the map cannot be used.
	play func(ctx context.Context, entrant int, m *mapfile.Map) (Entry, error)
}

// Run plays every entrant on every map of the shard. A map or an entrant that fails is a result like any other.
func (r TournamentRequest) Run(ctx context.Context, progress Progress) (*Sweep, error) {
	files, err := findMaps(r.Paths)
	if err != nil {
		return nil, err
	}
	c, err := r.mouseContest()
	if err != nil {
		return nil, err
	}
	if sorted := slices.Sorted(slices.Values(c.Entrants)); len(slices.Compact(sorted)) < len(c.Entrants) {
		return nil, errors.New("an entrant is named twice")
	}
	for _, file := range files {
		c.Maps = append(c.Maps, file.name)
	}
	entries, err := runBatch(ctx, len(files)*len(c.Entrants), r.Shard, r.Workers, progress, func(task int) (entry Entry) {
		file, entrant := files[task/len(c.Entrants)], task%len(c.Entrants)
		m, err := mapfile.ReadFile(file.path, mapfile.ReadOptions{})
		if err == nil {
			entry, err = c.play(ctx, entrant, m)
		}
		if err != nil {
			entry = Entry{Outcome: badMap, Reason: strings.TrimPrefix(err.Error(), file.path+": ")}
		}
		entry.Task, entry.Entrant, entry.Map = task, c.Entrants[entrant], file.name
		return entry
	})
	if err != nil {
		return nil, err
	}
	sweep := newSweep(c.Plan, r.Shard, entries)
	if r.Shard.Count == 0 && len(sweep.BadMaps) == len(files) {
		return nil, fmt.Errorf("no map can be used: %s", sweep.BadMaps[0])
	}
	return sweep, nil
}

// ErrNotAMaze is the fault of giving a mouse a grid map.
var ErrNotAMaze = errors.New("this is a grid map, and a mouse runs in a wall maze")

func (r TournamentRequest) mouseContest() (*contest, error) {
	if r.Strategies == nil && r.Programs == nil {
		r.Strategies = sim.StrategyNames
	}
	for _, name := range r.Strategies {
		if _, err := sim.NewStrategy(name, r.Mouse.Profile); err != nil {
			return nil, err
		}
	}
	if slices.Contains(r.Programs, "") {
		return nil, errors.New("--exec needs a command")
	}
	// Beside programs, the strategies too get mms's start and goal, so that all solve the same problem.
	conventional := r.Programs != nil && !r.Mouse.UseMarks
	plan := Plan{
		RankedBy: []string{"run_ratio", "cells"}, Entrants: slices.Concat(r.Strategies, r.Programs),
		Settings: fmt.Sprintf("marks used: %v; step limit: %d; profile: %v", !conventional, r.Mouse.MaxSteps, r.Mouse.Profile),
	}
	return &contest{plan, func(ctx context.Context, entrant int, m *mapfile.Map) (Entry, error) {
		world, request := m.Maze, r.Mouse
		if world == nil {
			return Entry{}, ErrNotAMaze
		}
		if conventional {
			world, _ = mms.Conventional(world)
		}
		if entrant < len(r.Strategies) {
			request.Strategy = plan.Entrants[entrant]
		} else {
			request.Program.Command = plan.Entrants[entrant]
		}
		result, err := request.Run(ctx, world, nil)
		if err != nil {
			return Entry{}, err
		}
		return result.entry(), nil
	}}, nil
}

func (r *MouseResult) entry() Entry {
	e := Entry{Outcome: string(r.Outcome), Success: r.Outcome == sim.Goal, Figures: map[string]float64{
		"cells": float64(r.Moves), "turns": float64(r.Turns),
	}}
	if r.Stats != nil {
		e.Figures["mms_score"] = r.Score
	}
	if !e.Success {
		if e.Reason = r.Reason; r.Stderr != "" {
			e.Reason += "; its last log line: " + r.Stderr[strings.LastIndexByte(r.Stderr, '\n')+1:]
		}
		return e
	}
	if e.Figures["run_ratio"] = 1; r.BestRunMillis > 0 {
		e.Figures["run_ratio"] = tidy(r.RouteMillis / r.BestRunMillis)
	}
	e.Figures["extra_moves"] = float64(r.RouteMoves - r.BestRouteMoves)
	return e
}
