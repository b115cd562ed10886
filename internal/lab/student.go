package lab

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"example.com/clew/grid"
	"example.com/clew/internal/child"
)

// An Answer is what a student's program said.
type Answer struct {
	Path, Visited []grid.Point
	Cost          *float64
	Took          time.Duration
	// Verdict is set if the program gave no answer to judge.
	Verdict Verdict
}

// Ask runs a program once, on one problem. The only error is that of ctx.
func Ask(ctx context.Context, program child.Program, p Problem, m Method) (answer Answer, err error) {
	began := time.Now()
	process, err := program.Start(ctx)
	if err != nil {
		return Answer{Verdict: Verdict{NotStarted, "it could not be started: " + child.Describe(err)}}, nil
	}
	pose(process, p, m)
	if answer.listen(process, p.Grid); answer.Verdict.Kind != "" {
		process.Stop()
	} else if err := process.Wait(); errors.Is(err, child.ErrSilent) {
		answer.Verdict = Verdict{Timeout, fmt.Sprintf("it wrote nothing for %v, a sixth of its time limit", program.Patience().Round(time.Millisecond))}
	} else if errors.Is(err, child.ErrTimeout) {
		answer.Verdict = Verdict{Timeout, fmt.Sprintf("it was stopped after %v", program.Limit())}
	} else if err != nil {
		answer.Verdict = Verdict{Failed, child.Describe(err)}
	}
	if answer.Took = time.Since(began); answer.Verdict.Kind == Failed && process.Stderr() != "" {
		answer.Verdict.Detail += "\n" + process.Stderr()
	}
	return answer, ctx.Err()
}

func pose(process *child.Process, p Problem, m Method) {
	g, heuristic := p.Grid, "none"
	if m.Algorithm.Informed() {
		heuristic = m.Heuristic.String()
	}
	process.WriteLine(fmt.Sprintf("version 1\nalgorithm %s\nheuristic %s\nmoves %v\ndiagonal %v\nstart %d %d\ngoal %d %d\nsize %d %d",
		m.Name(), heuristic, g.Rule(), g.Diagonal(), p.Start.X, p.Start.Y, p.Goal.X, p.Goal.Y, g.Width(), g.Height()))
	for y := range g.Height() {
		row := []byte("row")
		for _, c := range g.Row(y) {
			row = strconv.AppendInt(append(row, ' '), int64(c%grid.Unknown), 10)
		}
		process.WriteLine(string(row))
	}
	process.CloseInput()
}

// listen passes over lines that are not the protocol's, since students print as they debug.
func (a *Answer) listen(process *child.Process, g *grid.Grid) {
	mostLines, done := 100_000+100*g.Width()*g.Height(), false
	for lines := 0; a.Verdict.Kind == ""; lines++ {
		line, ok := process.ReadLine()
		key, rest, _ := strings.Cut(strings.TrimSpace(string(line)), " ")
		switch {
		case !ok:
			if !done && process.Wait() == nil {
				a.Verdict = Verdict{Failed, `it exited without the line "done"`}
			}
			return
		case lines == mostLines:
			a.Verdict = Verdict{Flooded, fmt.Sprintf("it was stopped after %d lines, the last %.60q", lines, line)}
		case key == "done" && rest == "":
			done = true
		case key == "skip" && rest == "":
			a.Verdict = Verdict{Kind: Skipped}
		case key == "path" || key == "visit" || key == "cost":
			if !a.take(key, strings.Fields(rest)) {
				a.Verdict = Verdict{Failed, fmt.Sprintf("the line %.60q is not like \"path 3 4\", \"visit 3 4\" or \"cost 5.2\"", line)}
			}
		}
	}
}

func (a *Answer) take(key string, words []string) (valid bool) {
	if key == "cost" {
		cost, err := strconv.ParseFloat(strings.Join(words, " "), 64)
		a.Cost = &cost
		return err == nil && !math.IsNaN(cost)
	}
	p, err := grid.ParsePoint(strings.Join(words, ","))
	if key == "path" {
		a.Path = append(a.Path, p)
	} else {
		a.Visited = append(a.Visited, p)
	}
	return err == nil
}
