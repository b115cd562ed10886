package grid

import "math"

// A Frame places a grid in the world, as a ROS map does: in metres, with y growing up.
type Frame struct {
	Resolution float64 // metres a cell; 0 if the grid has no scale
	X, Y       float64 // the outer corner of the bottom-left cell
	Yaw        float64 // the grid's turn about that corner, in radians counter-clockwise
}

// Centre returns the world position of the middle of cell p.
func (f Frame) Centre(g *Grid, p Point) (x, y float64) {
	right, up := (float64(p.X)+0.5)*f.Resolution, (float64(g.height-p.Y)-0.5)*f.Resolution
	sin, cos := math.Sincos(f.Yaw)
	return f.X + right*cos - up*sin, f.Y + right*sin + up*cos
}

// Cell returns the cell that holds a world position, and whether that is on the grid.
// A position on the line between two cells belongs to the one above or to the right.
func (f Frame) Cell(g *Grid, x, y float64) (Point, bool) {
	const roundingSlack = 1e-9 // 0.15/0.05 falls just short of 3
	sin, cos := math.Sincos(f.Yaw)
	x, y = x-f.X, y-f.Y
	right := math.Floor((x*cos+y*sin)/f.Resolution + roundingSlack)
	up := math.Floor((y*cos-x*sin)/f.Resolution + roundingSlack)
	if !(right >= 0 && right < float64(g.width) && up >= 0 && up < float64(g.height)) {
		return Point{}, false
	}
	return Point{int(right), g.height - 1 - int(up)}, true
}
