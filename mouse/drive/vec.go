package drive

import (
	"unsafe"

	"example.com/clew/maze"
)

// A vec is a place or a direction. The origin is the middle of the cell (0,0), x grows east and y north.
type vec struct{ x, y float32 }

const quarterTurn = 1.5707964

var compass = [maze.Headings]vec{maze.North: {0, 1}, maze.East: {1, 0}, maze.South: {0, -1}, maze.West: {-1, 0}}

func (v vec) plus(w vec) vec      { return vec{v.x + w.x, v.y + w.y} }
func (v vec) minus(w vec) vec     { return vec{v.x - w.x, v.y - w.y} }
func (v vec) times(k float32) vec { return vec{v.x * k, v.y * k} }
func (v vec) dot(w vec) float32   { return v.x*w.x + v.y*w.y }
func (v vec) left() vec           { return vec{-v.y, v.x} }

// cross is how far w lies to the left of the direction v.
func (v vec) cross(w vec) float32 { return v.x*w.y - v.y*w.x }

// facing takes v as ahead and left, and turns it to a direction.
func (v vec) facing(ahead vec) vec { return vec{v.x*ahead.x - v.y*ahead.y, v.x*ahead.y + v.y*ahead.x} }

// nudged turns a direction counter-clockwise by a small angle, and keeps its length at 1.
func (v vec) nudged(angle float32) vec {
	v = vec{1 - angle*angle/2, angle}.facing(v)
	return v.times(1.5 - v.dot(v)/2)
}

// axis is the compass direction that v is nearest.
func (v vec) axis() vec {
	if abs(v.x) > abs(v.y) {
		return vec{sign(v.x), 0}
	}
	return vec{0, sign(v.y)}
}

func direction(degrees float32) vec {
	const parts = 256
	v := vec{1, 0}
	for i := 0; i < parts; i++ {
		v = v.nudged(degrees * (quarterTurn / 90 / parts))
	}
	return v
}

// root is the square root to five digits, or 0 of a negative number. The chip has no package math.
func root(x float32) float32 {
	if x <= 0 {
		return 0
	}
	bits := 0x1fbd0000 + *(*uint32)(unsafe.Pointer(&x))>>1 // halving the exponent is a close first guess
	guess := *(*float32)(unsafe.Pointer(&bits))
	guess = (guess + x/guess) / 2
	return (guess + x/guess) / 2
}

func abs(x float32) float32 {
	if x < 0 {
		return -x
	}
	return x
}

func sign(x float32) float32 {
	if x < 0 {
		return -1
	}
	return 1
}

func clamp(x, least, most float32) float32 {
	if x < least {
		return least
	} else if x > most {
		return most
	}
	return x
}

// offset is x less the nearest multiple of a period.
func offset(x, period float32) float32 { return x - period*float32(int32(x/period+sign(x)/2)) }
