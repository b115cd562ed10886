package mouse

import "example.com/clew/maze"

// A Flooder is classic flood fill. It runs downhill to the goal and back, as if unknown walls were open,
// and repeats the round trip until the route of the fewest cells is proven.
type Flooder struct {
	// Contours leads to where the mouse is going.
	Contours maze.Contours

	queue    []uint32
	homeward bool
	flooded  bool
}

// Words is two for each cell.
func (f *Flooder) Words(width, height int) int { return 2 * width * height }

// Begin forgets the last search.
func (f *Flooder) Begin(m *Mouse, storage []uint32) {
	*f = Flooder{Contours: take(&storage, m.Known.Size()), queue: take(&storage, m.Known.Size())}
}

// Decide goes downhill, straight on if it can.
func (f *Flooder) Decide(m *Mouse) Action {
	known := m.Known
	if !f.homeward && known.IsGoal(m.At) {
		f.homeward, f.flooded = true, false
	}
	if f.homeward && m.At == known.Start {
		f.Contours.FloodFromGoals(known, maze.Sure, f.queue)
		sure := f.Contours[m.here()]
		if f.Contours.FloodFromGoals(known, maze.Hopeful, f.queue); f.Contours[m.here()] == sure {
			return m.Halt(Finished)
		}
		f.homeward, f.flooded = false, false
	}
	if m.FoundWall || !f.flooded {
		if f.flooded = true; f.homeward {
			f.Contours.FloodFrom(known, known.Start, maze.Hopeful, f.queue)
		} else {
			f.Contours.FloodFromGoals(known, maze.Hopeful, f.queue)
		}
	}
	ways := f.Contours.Downhill(known, m.At, maze.Hopeful)
	if ways == 0 {
		return m.Halt(Unreachable)
	}
	return m.Go(ways.Straightest(m.Heading))
}
