package render

import (
	"fmt"
	"image"
	"image/color"

	"example.com/clew/grid"
	"example.com/clew/search"
)

// maxLabelledSide is the largest map whose cells show their f, g and h.
const maxLabelledSide = 40

// A SearchTrace records a search's events, for drawing. Of iterative deepening it keeps the last round.
type SearchTrace struct {
	grid *grid.Grid
	// For each cell, the number of the event that first reached it and of the one that first expanded it, from 1.
	reached, expanded []int32
	events            int32
	labelled          []search.Event
}

// NewSearchTrace returns an empty trace.
func NewSearchTrace(g *grid.Grid) *SearchTrace {
	return &SearchTrace{grid: g, reached: make([]int32, g.Width()*g.Height()), expanded: make([]int32, g.Width()*g.Height())}
}

// Listen is a search's listener.
func (t *SearchTrace) Listen(e search.Event) {
	if e.Kind == search.Deepen {
		clear(t.reached)
		clear(t.expanded)
		t.events, t.labelled = 0, t.labelled[:0]
		return
	}
	if !t.grid.Contains(e.Cell) {
		return
	}
	t.events++
	cell := e.Cell.Y*t.grid.Width() + e.Cell.X
	if t.reached[cell] == 0 {
		t.reached[cell] = t.events
	}
	if t.expanded[cell] == 0 && e.Kind == search.Expand {
		t.expanded[cell] = t.events
	}
	if max(t.grid.Width(), t.grid.Height()) <= maxLabelledSide {
		t.labelled = append(t.labelled, e)
	}
}

// Animation shades the expanded cells in blue, paler the earlier, and those only reached in green. The path comes last.
// With labels, each cell of a small map has its f, and under that its g and h.
func (t *SearchTrace) Animation(route Route, background image.Image, labels bool) Animation {
	return Animation{int(t.events) + 1, func(moment int) *Picture {
		picture := Grid(t.grid, background)
		t.shade(picture.Cells, int32(moment))
		shown := route
		if moment < int(t.events) {
			shown.Path = nil
		}
		if picture.AddRoute(shown); labels && t.labelled != nil {
			picture.label(t.labelled[:moment])
		}
		return picture
	}}
}

func (t *SearchTrace) shade(cells *image.Paletted, moment int32) {
	// Each shade has a version for weight 1, for light weights and for heavy ones, so that the ground shows through.
	const shades = 12
	first := len(cells.Palette)
	for shade := range shades + 1 {
		colour := waiting
		if shade < shades {
			colour = mix(color.RGBA{222, 238, 250, 255}, color.RGBA{118, 176, 224, 255}, float64(shade)/(shades-1))
		}
		cells.Palette = append(cells.Palette, colour, mix(colour, sand, 0.3), mix(colour, sand, 0.55))
	}
	for y := range t.grid.Height() {
		for x, weight := range t.grid.Row(y) {
			cell := y*t.grid.Width() + x
			if reached := t.reached[cell]; reached == 0 || reached > moment || weight == grid.Blocked {
				continue
			}
			shade := shades
			if expanded := t.expanded[cell]; expanded != 0 && expanded <= moment {
				shade = int(int64(expanded-1) * shades / int64(t.events))
			}
			cells.Pix[cell] = uint8(first + 3*shade + min(int(weight+2)/4, 2))
		}
	}
}

// label writes the latest values of each cell, and makes the shapes light enough to read them through.
func (p *Picture) label(events []search.Event) {
	p.labelled = true
	for i := range p.Shapes {
		p.Shapes[i].Colour = mix(p.Shapes[i].Colour, white, 0.45)
	}
	done := map[grid.Point]bool{}
	for i := len(events) - 1; i >= 0; i-- {
		if e := events[i]; !done[e.Cell] {
			done[e.Cell] = true
			x, y := float64(e.Cell.X), float64(e.Cell.Y)
			p.labels = append(p.labels,
				label{Vec{x + 0.5, y + 0.46}, 0.27, fmt.Sprintf("%.1f", e.F)},
				label{Vec{x + 0.5, y + 0.8}, 0.17, fmt.Sprintf("%.3g+%.3g", e.G, e.H)})
		}
	}
}
