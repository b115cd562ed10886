package grid

// journalLength bounds the edits that are remembered. Past it, starting afresh is no dearer than mending.
const journalLength = 1 << 14

// A journal remembers the latest edits, so that what was derived from a grid can be mended locally.
type journal struct {
	revision uint64
	latest   []Point // the edits that led up to revision
}

func (j *journal) record(p Point) {
	if len(j.latest) == journalLength {
		j.latest = j.latest[:copy(j.latest, j.latest[journalLength/2:])]
	}
	j.latest = append(j.latest, p)
	j.revision++
}

func (j *journal) recordEverything() {
	j.latest = j.latest[:0]
	j.revision++
}

// Revision grows with every change to the grid.
func (g *Grid) Revision() uint64 { return g.edits.revision }

// EditsSince returns the cells set since a revision; the slice is good until the next edit.
// It reports false if they are too many to remember, or if the rule or the diagonal changed.
func (g *Grid) EditsSince(revision uint64) ([]Point, bool) {
	count, latest := g.edits.revision-revision, g.edits.latest
	if count > uint64(len(latest)) {
		return nil, false
	}
	return latest[len(latest)-int(count):], true
}
