package job

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync/atomic"

	"example.com/clew/internal/parallel"
	"example.com/clew/mapfile"
	"example.com/clew/search"
)

// A QueriesResult answers each row of a file.
type QueriesResult struct {
	Algorithm search.Algorithm `json:"algorithm"`
	Index     *IndexResult     `json:"index,omitempty"`
	Found     int              `json:"found"`
	Answers   []Answer         `json:"queries"`
}

// An Answer is a path in brief. Its cost is -1 if there is none.
type Answer struct {
	From         Cell           `json:"from"`
	To           Cell           `json:"to"`
	Outcome      search.Outcome `json:"outcome"`
	Cost         float64        `json:"cost"`
	LengthMetres float64        `json:"length_m,omitempty"`
	Waypoints    []Cell         `json:"waypoints"`
}

// RunAll answers many trips on all cores. Under auto it builds an index if that pays.
func (r PathRequest) RunAll(ctx context.Context, m *mapfile.Map, trips []mapfile.Trip, progress Progress) (*QueriesResult, error) {
	if m.Maze != nil {
		return nil, errors.New("--queries is for grid maps: clew convert turns a maze into one")
	}
	result := &QueriesResult{Answers: make([]Answer, len(trips))}
	for i, trip := range trips {
		ends, err := locateAll(m, []string{trip.From, trip.To})
		if err != nil {
			return nil, &mapfile.Error{Line: trip.Line, Err: err}
		}
		result.Answers[i] = Answer{From: cellOf(ends[0]), To: cellOf(ends[1])}
	}
	r.Marks = Marks{trips[0].From, []string{trips[0].To}}
	q, err := r.fullQuery(m)
	if err != nil {
		return nil, err
	}
	graph, _, err := r.graph(m)
	if q.Goals = nil; err != nil {
		return nil, err
	}
	if q.Algorithm == search.Auto && q.Blockers == nil {
		if result.Index, err = buildIndexIfItPays(ctx, graph, m, result.Answers, progress); result.Index != nil {
			q.Algorithm = search.Index
		}
	} else if q.Algorithm == search.Index {
		result.Index, err = buildIndex(ctx, graph, 0, progress)
	}
	if err != nil {
		return nil, err
	}
	result.Algorithm = q.Algorithm
	return result, result.answer(ctx, graph, q, m.Frame.Resolution, progress)
}

// buildIndexIfItPays tries a few of the queries. It goes by their work and not by the clock, so that the choice is always the same.
// A byte of an index takes about as long to build as an expansion does, so that work is also its budget.
func buildIndexIfItPays(ctx context.Context, graph *search.Graph, m *mapfile.Map, queries []Answer, progress Progress) (*IndexResult, error) {
	// A query costs about as much as this many expansions more, and an index has at least this many bytes for each cell.
	const tried, eachQuery, eachCell = 16, 20, 40
	searcher, work := graph.NewSearcher(), 0.0
	var found search.Result
	for i := 0; i < tried && len(queries) > 10*tried; i++ {
		q := queries[(2*i+1)*len(queries)/(2*tried)]
		if err := searcher.Search(ctx, search.Query{From: q.From.point(), To: q.To.point()}, &found); err != nil || found.Method == "buckets" {
			return nil, err
		}
		work += float64(eachQuery+found.Expanded) * float64(len(queries)) / tried
	}
	if work <= eachCell*float64(m.Grid.Width()*m.Grid.Height()) {
		return nil, nil
	}
	index, err := buildIndex(ctx, graph, int(min(work, float64(graph.DefaultIndexMemory()))), progress)
	if index.Unsuited != "" {
		return nil, err
	}
	return index, err
}

func (r *QueriesResult) answer(ctx context.Context, graph *search.Graph, q search.Query, resolution float64, progress Progress) error {
	const chunk = 16
	searchers := make([]*search.Searcher, parallel.Workers())
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var done atomic.Int64
	err := parallel.For(ctx, len(searchers), (len(r.Answers)+chunk-1)/chunk, func(worker, task int) {
		if searchers[worker] == nil {
			searchers[worker] = graph.NewSearcher()
		}
		q, answers := q, r.Answers[task*chunk:min((task+1)*chunk, len(r.Answers))]
		var found search.Result
		for i := range answers {
			a := &answers[i]
			q.From, q.To = a.From.point(), a.To.point()
			if err := searchers[worker].Search(ctx, q, &found); err != nil {
				fail(err)
			}
			a.Outcome, a.Cost, a.Waypoints, a.LengthMetres = found.Outcome, found.Cost, cellsOf(found.Path), tidy(found.Path.Length()*resolution)
			if len(found.Path) == 0 {
				a.Cost = noPath
			}
		}
		progress.report(int(done.Add(int64(len(answers)))), len(r.Answers))
	})
	for _, a := range r.Answers {
		if a.Outcome == search.Found {
			r.Found++
		}
	}
	return err
}

// WriteCSV writes a row for each query. Its waypoints are one field, of x and y by turns.
// No field needs quoting, and package csv would take longer than the index does.
func (r *QueriesResult) WriteCSV(w io.Writer) error {
	out := bufio.NewWriterSize(w, 1<<16)
	fmt.Fprintln(out, "from_x,from_y,to_x,to_y,outcome,cost,waypoints")
	for _, a := range r.Answers {
		row := out.AvailableBuffer()
		for _, number := range [...]int{a.From[0], a.From[1], a.To[0], a.To[1]} {
			row = append(strconv.AppendInt(row, int64(number), 10), ',')
		}
		if row = append(append(row, a.Outcome.String()...), ','); a.Cost != noPath {
			row = strconv.AppendFloat(row, tidy(a.Cost), 'f', -1, 64)
		}
		separator := byte(',')
		for _, c := range a.Waypoints {
			row, separator = strconv.AppendInt(append(strconv.AppendInt(append(row, separator), int64(c[0]), 10), ' '), int64(c[1]), 10), ' '
		}
		if separator == ',' {
			row = append(row, ',')
		}
		_, _ = out.Write(append(row, '\n')) // it keeps its first error for Flush
	}
	return out.Flush()
}
