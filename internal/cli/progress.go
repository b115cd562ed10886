package cli

import (
	"context"
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"example.com/clew/internal/job"
)

// patience is how long work may take before it shows that it is going on.
const patience = 300 * time.Millisecond

// watch runs work that heeds its context, and shows its progress if standard error is a terminal and the work has a name.
func watch[T any](what string, work func(job.Progress) (T, error)) (T, error) {
	return watchUntil(context.Background(), what, work)
}

// await runs work that changes nothing and cannot be cancelled. If ctx ends first, the work is left behind.
func await[T any](ctx context.Context, what string, work func() (T, error)) (T, error) {
	return watchUntil(ctx, what, func(job.Progress) (T, error) { return work() })
}

func watchUntil[T any](ctx context.Context, what string, work func(job.Progress) (T, error)) (T, error) {
	var (
		done, total atomic.Int64
		progress    job.Progress
		redraw      <-chan time.Time
		bar         *progressbar.ProgressBar
		shown       int64
		result      T
	)
	if what != "" && term.IsTerminal(int(os.Stderr.Fd())) {
		progress = func(d, t int) { done.Store(int64(d)); total.Store(int64(t)) }
		redraw = time.After(patience)
	}
	finished := make(chan error, 1)
	go func() {
		var err error
		result, err = work(progress)
		finished <- err
	}()
	// A bar that cannot be drawn is no reason to fail.
	defer func() {
		if bar != nil {
			_ = bar.Clear()
		}
	}()
	for {
		select {
		case err := <-finished:
			return result, err
		case <-ctx.Done():
			return *new(T), ctx.Err()
		case <-redraw:
			if now := total.Load(); bar == nil || now != shown { // work may have stages
				bar, shown = newBar(what, now), now
			}
			_ = bar.Set64(done.Load())
			_ = bar.RenderBlank()
			redraw = time.After(100 * time.Millisecond)
		}
	}
}

// newBar returns a spinner if the total is not known.
func newBar(what string, total int64) *progressbar.ProgressBar {
	if total == 0 {
		total = -1
	}
	return progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(what), progressbar.OptionClearOnFinish(),
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSetWidth(30))
}
