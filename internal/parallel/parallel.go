// Package parallel spreads numbered tasks over the cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers is how many run at once by default.
func Workers() int { return runtime.GOMAXPROCS(0) }

// For runs each task from 0 up, and tells it which of the workers it is on. It begins no more once ctx has ended, and then returns the cause.
func For(ctx context.Context, workers, tasks int, run func(worker, task int)) error {
	var next atomic.Int64
	var group sync.WaitGroup
	work := func(worker int) {
		for task := int(next.Add(1) - 1); task < tasks && ctx.Err() == nil; task = int(next.Add(1) - 1) {
			run(worker, task)
		}
	}
	for worker := 1; worker < min(workers, tasks); worker++ {
		group.Go(func() { work(worker) })
	}
	work(0)
	group.Wait()
	return context.Cause(ctx)
}
