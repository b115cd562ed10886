package render

import (
	"image"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/vector"
)

// WritePNG writes the picture as a PNG, about 1,024 pixels across and at most 4,096.
func (p *Picture) WritePNG(w io.Writer) error {
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, p.Image())
}

// Image draws the picture.
func (p *Picture) Image() *image.RGBA { return p.ImageOfSide(stillSide) }

// ImageOfSide draws it about so many pixels across.
func (p *Picture) ImageOfSide(preferred int) *image.RGBA {
	scale := p.scale(preferred)
	cells := p.shrunkCells(scale)
	zoom := max(1, int(scale))
	canvas := image.NewRGBA(image.Rect(0, 0, cells.Rect.Dx()*zoom, cells.Rect.Dy()*zoom))
	var colours [256][4]uint8
	for i, c := range cells.Palette {
		r, g, b, a := c.RGBA()
		colours[i] = [4]uint8{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}
	}
	for y := range canvas.Rect.Dy() {
		row := canvas.Pix[y*canvas.Stride:]
		if y%zoom > 0 {
			copy(row[:canvas.Stride], canvas.Pix[(y-1)*canvas.Stride:])
			continue
		}
		for _, index := range cells.Pix[y/zoom*cells.Stride:][:cells.Rect.Dx()] {
			for range zoom {
				*(*[4]uint8)(row), row = colours[index], row[4:]
			}
		}
	}
	if p.Background != nil {
		cellLayer := canvas
		canvas = image.NewRGBA(cellLayer.Rect)
		draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
		draw.ApproxBiLinear.Scale(canvas, canvas.Rect, p.Background, p.Background.Bounds(), draw.Over, nil)
		draw.Draw(canvas, canvas.Rect, cellLayer, image.Point{}, draw.Over)
	}
	for _, shape := range p.Shapes {
		shape.draw(canvas, scale)
	}
	p.drawLabels(canvas, scale)
	return canvas
}

// shrunkCells has at most a pixel for each cell.
func (p *Picture) shrunkCells(scale float64) *image.Paletted {
	factor := int(math.Round(1 / scale))
	if factor <= 1 {
		return p.Cells
	}
	size := p.Cells.Rect.Size()
	shrunk := image.NewPaletted(image.Rect(0, 0, (size.X+factor-1)/factor, (size.Y+factor-1)/factor), p.Cells.Palette)
	for i := range shrunk.Pix {
		shrunk.Pix[i] = 255
	}
	for y := range size.Y {
		row := shrunk.Pix[y/factor*shrunk.Stride:]
		for x, index := range p.Cells.Pix[y*p.Cells.Stride:][:size.X] {
			row[x/factor] = min(row[x/factor], index)
		}
	}
	return shrunk
}

// draw fills a capsule around each segment. All are wound the same way, so where they overlap they add up.
func (s Shape) draw(canvas *image.RGBA, scale float64) {
	radius := s.pixels(scale) / 2
	var box image.Rectangle
	for _, line := range s.Lines {
		for _, v := range line {
			x, y := int(v.X*scale), int(v.Y*scale)
			box = box.Union(image.Rect(x, y, x+1, y+1).Inset(-int(radius) - 1))
		}
	}
	if box = box.Intersect(canvas.Rect); box.Empty() {
		return
	}
	outline := vector.NewRasterizer(box.Dx(), box.Dy())
	arcSteps := 2 + int(3*math.Sqrt(radius))
	for _, line := range s.Lines {
		for i := min(1, len(line)-1); i >= 0 && i < len(line); i++ {
			from, to := line[max(i-1, 0)], line[i]
			heading, pen := math.Atan2(to.Y-from.Y, to.X-from.X), outline.MoveTo
			for half, end := range [2]Vec{to, from} {
				for step := range arcSteps + 1 {
					sin, cos := math.Sincos(heading + math.Pi*(float64(half)-0.5+float64(step)/float64(arcSteps)))
					pen(float32(end.X*scale+radius*cos-float64(box.Min.X)), float32(end.Y*scale+radius*sin-float64(box.Min.Y)))
					pen = outline.LineTo
				}
			}
			outline.ClosePath()
		}
	}
	outline.Draw(canvas, box, image.NewUniform(s.Colour), image.Point{})
}
