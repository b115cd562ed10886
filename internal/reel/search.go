// Package reel records a run in the form that the page's player reads: everything that
// is drawn is worked out here, and the page only winds it forward and back.
package reel

import (
	"encoding/binary"
	"math"
	"slices"

	"example.com/clew/search"
)

// MaxSearchEvents is the most events of a search that are kept.
const MaxSearchEvents = 5_000_000

const searchEventBytes = 20

// A Search is five little-endian words for each event: the cell's index times four plus the kind,
// the parent's index, and then g, h and f as floats.
type Search struct {
	Width  int // of the map
	Events []byte
	// TooLong is set, and the events dropped, when there are more than MaxSearchEvents.
	TooLong bool
}

// Listen is a search's listener.
func (s *Search) Listen(e search.Event) {
	if s.TooLong = s.TooLong || len(s.Events) == MaxSearchEvents*searchEventBytes; s.TooLong {
		s.Events = nil
		return
	}
	if len(s.Events)+searchEventBytes > cap(s.Events) {
		s.Events = slices.Grow(s.Events, len(s.Events)+1<<12) // append alone would grow it by quarters
	}
	s.Events = appendWords(s.Events, uint32(e.Cell.Y*s.Width+e.Cell.X)<<2|uint32(e.Kind), uint32(e.Parent.Y*s.Width+e.Parent.X),
		math.Float32bits(float32(e.G)), math.Float32bits(float32(e.H)), math.Float32bits(float32(e.F)))
}

func appendWords(data []byte, words ...uint32) []byte {
	for _, word := range words {
		data = binary.LittleEndian.AppendUint32(data, word)
	}
	return data
}
