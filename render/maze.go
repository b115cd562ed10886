package render

import (
	"image"
	"image/color"
	"slices"

	"example.com/clew/maze"
)

// A MazeScene is a maze, and how far a mouse has got in it. All but the maze may be missing.
type MazeScene struct {
	Maze *maze.Maze
	// Known has the walls that the mouse has seen. The others are drawn faint.
	Known *maze.Maze
	// The cells of Route are green, and the rest of Walk yellow.
	Walk, Route []maze.Cell
	// Line is drawn through the cells of a run, cutting its corners if Diagonals.
	Line      []maze.Cell
	Diagonals bool
	Mouse     *maze.Cell
}

const (
	wallTint = iota
	unseenTint
	routeTint
	abandonedTint
	floorTint
)

var mazePalette = color.Palette{
	wallTint: ink, unseenTint: faint,
	routeTint: color.RGBA{116, 206, 170, 255}, abandonedTint: color.RGBA{252, 240, 160, 255}, floorTint: white,
}

// Picture draws the scene, with a wall one unit thick and each cell several.
func (s MazeScene) Picture() *Picture {
	m := s.Maze
	pitch := min(max(250/max(m.Width(), m.Height()), 2), 8)
	sheet := image.NewPaletted(image.Rect(0, 0, m.Width()*pitch+1, m.Height()*pitch+1), mazePalette)
	corner := func(c maze.Cell) image.Point { return image.Pt(c.X*pitch, (m.Height()-1-c.Y)*pitch) }
	paint := func(c maze.Cell, area image.Rectangle, tint uint8) {
		area = area.Add(corner(c))
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for i := y*sheet.Stride + area.Min.X; i < y*sheet.Stride+area.Max.X; i++ {
				sheet.Pix[i] = min(sheet.Pix[i], tint)
			}
		}
	}
	for i := range sheet.Pix {
		sheet.Pix[i] = floorTint
	}
	whole := image.Rect(0, 0, pitch+1, pitch+1)
	for _, c := range s.Walk {
		paint(c, whole, abandonedTint)
	}
	for _, c := range s.Route {
		paint(c, whole, routeTint)
	}
	walls := [...]image.Rectangle{image.Rect(0, 0, pitch+1, 1), image.Rect(pitch, 0, pitch+1, pitch+1), image.Rect(0, pitch, pitch+1, pitch+1), image.Rect(0, 0, 1, pitch+1)}
	for i := range m.Size() {
		c := m.Cell(i)
		paint(c, image.Rect(0, 0, 1, 1), wallTint)
		for sides := maze.North.Side() | maze.West.Side() | m.Border(c); sides != 0; sides = sides.Rest() {
			switch side := sides.First(); {
			case m.Wall(c, side) == maze.Absent:
			case m.Wall(c, side) == maze.Unknown || s.Known != nil && s.Known.Wall(c, side) == maze.Unknown:
				paint(c, walls[side], unseenTint)
			default:
				paint(c, walls[side], wallTint)
			}
		}
	}

	size := float64(pitch)
	middles := func(cells ...maze.Cell) (points []Vec) {
		for _, c := range cells {
			points = append(points, Vec{float64(corner(c).X) + (size+1)/2, float64(corner(c).Y) + (size+1)/2})
		}
		return points
	}
	picture := &Picture{Cells: sheet}
	line := middles(s.Line...)
	if s.Diagonals {
		line = cutCorners(line)
	}
	picture.AddLine(line, blue, size/9, 1.5)
	picture.addEnds(middles(m.Start), middles(maze.Goals(m)...), size/2)
	if s.Mouse != nil {
		picture.AddDots(middles(*s.Mouse), blue, size*0.6, 6)
	}
	return picture
}

// cutCorners joins the midpoints of a line's segments.
func cutCorners(line []Vec) []Vec {
	cut := slices.Clone(line)
	for i := 1; i < len(line); i++ {
		cut[i] = Vec{(line[i-1].X + line[i].X) / 2, (line[i-1].Y + line[i].Y) / 2}
	}
	return append(cut, line[max(len(line)-1, 0):]...)
}
