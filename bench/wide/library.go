package main

import (
	"context"
	"fmt"

	"example.com/clew/grid"
	"example.com/clew/search"
)

// searching times one query from corner to corner, on a searcher that is warm. With an edit, each time is after one.
func searching(file string, rule grid.Rule, q search.Query, edit bool) func(scale) func() int64 {
	return func(s scale) func() int64 {
		m := s.read(file)
		m.Grid.SetRule(rule)
		searcher, middle := search.New(m.Grid), grid.Pt(s.side/2, s.side/2)
		searcher.Prepare(q.Algorithm)
		var result search.Result
		return func() int64 {
			if edit {
				m.Grid.Set(middle, grid.Free-min(m.Grid.At(middle), grid.Free))
			}
			q.From, q.To = *m.Start, *m.Goal
			check(searcher.Search(context.Background(), q, &result))
			return 0
		}
	}
}

func libraryFeatures() (features []feature) {
	add := func(file string, rule grid.Rule, q search.Query, note string) {
		name := fmt.Sprintf("library %v%s, %s, moves %v", q.Algorithm, note, file, rule)
		features = append(features, feature{name, searching(file+".clew", rule, q, note == " after an edit")})
	}
	for _, file := range []string{"caves", "terrain"} {
		for rule := range grid.EightAny + 1 {
			for _, algorithm := range []search.Algorithm{search.Auto, search.AStar, search.Dijkstra, search.BreadthFirst, search.DepthFirst, search.Greedy, search.Theta} {
				add(file, rule, search.Query{Algorithm: algorithm}, "")
			}
		}
		add(file, grid.Eight, search.Query{Smooth: true}, " smoothed")
		add(file, grid.Eight, search.Query{}, " after an edit")
	}
	for _, file := range []string{"rooms", "scatter"} {
		add(file, grid.Eight, search.Query{Algorithm: search.Theta}, "")
		add(file, grid.Eight, search.Query{Smooth: true}, " smoothed")
	}
	add("caves", grid.Eight, search.Query{Algorithm: search.Index}, "")
	add("caves", grid.Eight, search.Query{Algorithm: search.DepthFirst, Smooth: true}, " smoothed")
	add("caves", grid.Eight, search.Query{Algorithm: search.IterativeDeepening, MaxWork: 1e6}, " to a million expansions")
	add("walled", grid.Eight, search.Query{}, " after an edit")
	add("walled", grid.Eight, search.Query{}, "")
	return features
}
