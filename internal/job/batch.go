package job

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"sync"

	"example.com/clew/internal/parallel"
)

// A Shard is part Index, from 1, of a sweep cut into Count parts. The zero Shard is the whole.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// ParseShard reads "I/N".
func ParseShard(text string) (Shard, error) {
	first, second, _ := strings.Cut(text, "/")
	index, _ := strconv.Atoi(first) // what is not a number is 0, and refused
	count, _ := strconv.Atoi(second)
	if index < 1 || index > count {
		return Shard{}, errors.New("expected I/N, with I from 1 to N")
	}
	return Shard{index, count}, nil
}

func (s Shard) holds(task int) bool { return s.Count == 0 || task%s.Count == s.Index-1 }

// runBatch runs a shard's tasks on several cores, or on all if workers is 0, and returns their results in order.
func runBatch[T any](ctx context.Context, tasks int, shard Shard, workers int, progress Progress, run func(task int) T) ([]T, error) {
	var mine []int
	for task := range tasks {
		if shard.holds(task) {
			mine = append(mine, task)
		}
	}
	if workers <= 0 {
		workers = parallel.Workers()
	}
	results, done := make([]T, len(mine)), 0
	var counting sync.Mutex
	progress.report(0, len(mine))
	return results, parallel.For(ctx, workers, len(mine), func(_, i int) {
		results[i] = run(mine[i])
		counting.Lock()
		defer counting.Unlock()
		done++
		progress.report(done, len(mine))
	})
}
