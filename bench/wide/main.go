// Wide times every feature through the library, the command line and HTTP, on generated inputs of two sizes, the larger with
// ten times the cells. It lists the slowest first. From the project's root, on Linux:
//
//	go -C bench run ./wide [-seed 1] [PATTERN]
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

// A scale is a folder of inputs.
type scale struct {
	folder         string
	side, mazeSide int
	seed           uint64
	clew, server   string
}

// A feature is timed at each scale. Its setup returns the work, which returns the most bytes that it held, or 0.
type feature struct {
	name  string
	setUp func(scale) (work func() int64)
}

type measure struct {
	took  time.Duration
	bytes int64
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

// best repeats quick work for longer.
func best(work func() int64) measure {
	m := measure{took: time.Hour}
	for runs, began := 0, time.Now(); runs == 0 || runs < 30 && time.Since(began) < 300*time.Millisecond; runs++ {
		started := time.Now()
		m.bytes = work()
		m.took = min(m.took, time.Since(started))
	}
	return m
}

func main() {
	seed := flag.Uint64("seed", 1, "the `number` that picks the inputs")
	flag.Parse()
	wanted := regexp.MustCompile(flag.Arg(0))
	work, err := os.MkdirTemp("", "clew-wide-")
	check(err)
	defer os.RemoveAll(work)
	clew := filepath.Join(work, "clew")
	check(exec.Command("go", "-C", "..", "build", "-o", clew, "./cmd/clew").Run())
	address, stop := startServer(clew, work)
	defer stop()
	scales := [2]scale{{filepath.Join(work, "small"), 324, 16, *seed, clew, address}, {filepath.Join(work, "large"), 1024, 51, *seed, clew, address}}
	for _, s := range scales {
		s.generate()
	}

	type row struct {
		name         string
		small, large measure
	}
	var rows []row
	for _, f := range slices.Concat(libraryFeatures(), commandFeatures(), httpFeatures()) {
		if wanted.MatchString(f.name) {
			rows = append(rows, row{f.name, best(f.setUp(scales[0])), best(f.setUp(scales[1]))})
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(b.large.took, a.large.took) })
	fmt.Println("| Feature | Small, ms | Large, ms | Growth | Large, MB | Growth |\n|---|--:|--:|--:|--:|--:|")
	for _, r := range rows {
		memory := " | "
		if r.small.bytes > 0 {
			memory = fmt.Sprintf("%.0f | %.1f×", float64(r.large.bytes)/1e6, float64(r.large.bytes)/float64(r.small.bytes))
		}
		fmt.Printf("| %s | %.3g | %.4g | %.1f× | %s |\n", r.name, r.small.took.Seconds()*1e3, r.large.took.Seconds()*1e3, float64(r.large.took)/float64(r.small.took), memory)
	}
}
