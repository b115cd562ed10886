package render

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"slices"

	"example.com/clew/internal/parallel"
)

// An Animation is a picture for each moment of a run.
type Animation struct {
	Moments int
	// At draws one moment, from 0 to Moments-1. It is called for the last, and then in order.
	At func(moment int) *Picture
}

// Still returns the animation of one picture.
func Still(p *Picture) Animation { return Animation{1, func(int) *Picture { return p }} }

const (
	maxFrames = 200
	gifSide   = 640
	// In hundredths of a second.
	frameDelay, lastDelay = 7, 300
)

// WriteGIF writes up to 200 evenly spaced moments. Each frame holds only the pixels that changed.
func (a Animation) WriteGIF(ctx context.Context, w io.Writer) error {
	ending := a.At(a.Moments - 1)
	last := ending.ImageOfSide(gifSide)
	palette, count := paletteFor(ending.Cells.Palette, a.At(0).ImageOfSide(gifSide), last), min(a.Moments, maxFrames)
	movie := gif.GIF{
		Config: image.Config{ColorModel: palette, Width: last.Rect.Dx(), Height: last.Rect.Dy()},
		Image:  make([]*image.Paletted, count), Delay: append(slices.Repeat([]int{frameDelay}, count-1), lastDelay),
	}
	// Moments must be drawn in order, but turning them into pixels need not be.
	batch := 4 * parallel.Workers()
	pictures, images := make([]*Picture, batch), make([]*image.RGBA, batch+1)
	for first := 0; first < count; first += batch {
		size := min(batch, count-first)
		for i := range size {
			pictures[i] = a.At((first + i) * (a.Moments - 1) / max(count-1, 1))
		}
		images[0] = images[batch]
		if err := cmp.Or(
			parallel.For(ctx, parallel.Workers(), size, func(_, i int) { images[i+1] = pictures[i].ImageOfSide(gifSide) }),
			parallel.For(ctx, parallel.Workers(), size, func(_, i int) { movie.Image[first+i] = difference(images[i], images[i+1], palette) }),
		); err != nil {
			return err
		}
	}
	return gif.EncodeAll(w, &movie)
}

// difference is transparent where nothing changed, which is the palette's first colour.
func difference(before, now *image.RGBA, palette color.Palette) *image.Paletted {
	frame, nearest := image.NewPaletted(changed(before, now), palette), map[[4]uint8]uint8{}
	var colour [4]uint8
	var index uint8
	for y := frame.Rect.Min.Y; y < frame.Rect.Max.Y; y++ {
		at, row := now.PixOffset(frame.Rect.Min.X, y), frame.Pix[frame.PixOffset(frame.Rect.Min.X, y):][:frame.Rect.Dx()]
		for x := range row {
			c := [4]uint8(now.Pix[at+4*x:])
			if before != nil && c == [4]uint8(before.Pix[at+4*x:]) {
				continue
			}
			if c != colour {
				if colour, index = c, nearest[c]; index == 0 {
					index = uint8(1 + palette[1:].Index(color.RGBA{c[0], c[1], c[2], 255}))
					nearest[c] = index
				}
			}
			row[x] = index
		}
	}
	return frame
}

// paletteFor has every colour of a cell or a shape, since those may be in any frame, and then the commonest others of some frames.
func paletteFor(cells color.Palette, frames ...*image.RGBA) color.Palette {
	counts := map[[4]uint8]int{}
	for _, frame := range frames {
		for pixel := range slices.Chunk(frame.Pix, 4) {
			counts[[4]uint8(pixel)]++
		}
	}
	palette := color.Palette{color.RGBA{}}
	for _, c := range slices.Concat(cells, color.Palette{ink, white, purple, blue, green, vermillion}) {
		if c := color.RGBAModel.Convert(c).(color.RGBA); c.A == 255 {
			palette = append(palette, c)
			delete(counts, [4]uint8{c.R, c.G, c.B, c.A})
		}
	}
	colours := slices.SortedFunc(maps.Keys(counts), func(a, b [4]uint8) int { return cmp.Or(counts[b]-counts[a], bytes.Compare(a[:], b[:])) })
	for _, c := range colours[:min(len(colours), 256-len(palette))] {
		palette = append(palette, color.RGBA{c[0], c[1], c[2], 255})
	}
	return palette
}

// changed returns the box around the pixels that differ, which is never empty.
func changed(before, now *image.RGBA) (box image.Rectangle) {
	if before == nil {
		return now.Rect
	}
	for y := range now.Rect.Dy() {
		old, row := before.Pix[y*now.Stride:][:now.Stride], now.Pix[y*now.Stride:][:now.Stride]
		if bytes.Equal(old, row) {
			continue
		}
		first, last := 0, len(row)-1
		for old[first] == row[first] {
			first++
		}
		for old[last] == row[last] {
			last--
		}
		box = box.Union(image.Rect(first/4, y, last/4+1, y+1))
	}
	if box.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return box
}
