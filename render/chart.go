package render

import (
	"image/color"
	"io"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
)

// A Chart has a line for each of some series.
type Chart struct {
	XLabel, YLabel string
	Series         []Series
}

// A Series is one line of a chart.
type Series struct {
	Name   string
	Points []Vec
}

// Write draws the chart as "png" or "svg". The lines differ in their dashes as well as their colours.
func (c Chart) Write(w io.Writer, format string) error {
	colours := []color.Color{blue, vermillion, green, purple, ink}
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = c.XLabel, c.YLabel
	lattice := plotter.NewGrid()
	lattice.Vertical.Color, lattice.Horizontal.Color = faint, faint
	p.Add(lattice)
	for i, series := range c.Series {
		points := make(plotter.XYs, len(series.Points))
		for j, v := range series.Points {
			points[j] = plotter.XY(v)
		}
		line, err := plotter.NewLine(points)
		if err != nil {
			return err
		}
		line.Color, line.Width, line.Dashes = colours[i%len(colours)], 1.8, plotutil.Dashes(i)
		p.Add(line)
		p.Legend.Add(series.Name, line)
	}
	drawn, err := p.WriterTo(18*vg.Centimeter, 11*vg.Centimeter, format)
	if err == nil {
		_, err = drawn.WriteTo(w)
	}
	return err
}
