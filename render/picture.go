// Package render draws maps and what happens on them, as text, PNG and SVG.
package render

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"path/filepath"
	"strings"
)

// A Picture is a sheet of coloured cells with shapes on top.
// Its coordinates are in cells, from the top-left corner: the middle of the first cell is (0.5, 0.5).
type Picture struct {
	// Cells has a pixel for each cell. When several must share a pixel, the lowest index wins.
	Cells  *image.Paletted
	Shapes []Shape
}

// A Vec is a position in a Picture.
type Vec struct{ X, Y float64 }

// A Shape is one or more lines with round ends and joints. A line of one point is a dot.
type Shape struct {
	Lines  [][]Vec
	Colour color.RGBA
	// Width is in cells. The shape is never drawn thinner than MinPixels, so that it shows on a large map.
	Width, MinPixels float64
}

// The colours are from Okabe and Ito's set, which colour-blind readers can tell apart.
var (
	white      = color.RGBA{255, 255, 255, 255}
	ink        = color.RGBA{43, 48, 59, 255}
	grey       = color.RGBA{176, 181, 190, 255}
	blue       = color.RGBA{0, 114, 178, 255}
	green      = color.RGBA{0, 158, 115, 255}
	vermillion = color.RGBA{213, 94, 0, 255}
)

// scale is the pixels for each cell: whole, or one over a whole number for a map too large for that.
func (p *Picture) scale() float64 {
	const preferred, largestCell, largest = 1024, 32, 4096
	side := max(p.Cells.Rect.Dx(), p.Cells.Rect.Dy())
	if side > largest {
		return 1 / float64((side+largest-1)/largest)
	}
	return float64(min(max((preferred+side/2)/side, 1), largestCell))
}

func (s Shape) pixels(scale float64) float64 { return max(s.Width*scale, s.MinPixels) }

// WriterFor returns the method that writes a picture in the format of a file name's extension.
func WriterFor(name string) (func(*Picture, io.Writer) error, error) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".png":
		return (*Picture).WritePNG, nil
	case ".svg":
		return (*Picture).WriteSVG, nil
	}
	return nil, fmt.Errorf("%s: a picture's name ends in .png or .svg", name)
}
