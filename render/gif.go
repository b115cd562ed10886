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
)

// An Animation is a picture for each moment of a run.
type Animation struct {
	Moments int
	// At draws one moment, from 0 to Moments-1. It is called in rising order, after one call for the last.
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

// WriteGIF writes up to 200 evenly spaced moments. Each frame holds only the part that changed.
func (a Animation) WriteGIF(ctx context.Context, w io.Writer) error {
	last := a.At(a.Moments - 1).ImageOfSide(gifSide)
	palette := commonestColours(last)
	nearest := map[color.RGBA]uint8{}
	movie := gif.GIF{Config: image.Config{ColorModel: palette, Width: last.Rect.Dx(), Height: last.Rect.Dy()}}
	var before *image.RGBA
	for i, count := 0, min(a.Moments, maxFrames); i < count && ctx.Err() == nil; i++ {
		now := last
		if i < count-1 {
			now = a.At(i * (a.Moments - 1) / (count - 1)).ImageOfSide(gifSide)
		}
		frame := image.NewPaletted(changed(before, now), palette)
		var colour color.RGBA
		var index uint8
		for y := frame.Rect.Min.Y; y < frame.Rect.Max.Y; y++ {
			for x := frame.Rect.Min.X; x < frame.Rect.Max.X; x++ {
				if c := now.RGBAAt(x, y); c != colour {
					var known bool
					if index, known = nearest[c]; !known {
						index = uint8(palette.Index(c))
						nearest[c] = index
					}
					colour = c
				}
				frame.SetColorIndex(x, y, index)
			}
		}
		movie.Image, movie.Delay, before = append(movie.Image, frame), append(movie.Delay, frameDelay), now
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	movie.Delay[len(movie.Delay)-1] = lastDelay
	return gif.EncodeAll(w, &movie)
}

func commonestColours(picture *image.RGBA) color.Palette {
	counts := map[[4]uint8]int{}
	for pixel := range slices.Chunk(picture.Pix, 4) {
		counts[[4]uint8(pixel)]++
	}
	colours := slices.SortedFunc(maps.Keys(counts), func(a, b [4]uint8) int { return cmp.Or(counts[b]-counts[a], bytes.Compare(a[:], b[:])) })
	palette := slices.Concat(mazePalette, color.Palette{grey, waiting, purple, blue, green, vermillion}) // these may be in earlier frames only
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
