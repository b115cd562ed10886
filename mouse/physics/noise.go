package physics

import "fmt"

// MaxNoise is the greatest level of noise.
const MaxNoise = 20

// CheckNoise returns an error unless a number is a level of noise.
func CheckNoise(level float64) error {
	if !(level >= 0 && level <= MaxNoise) {
		return fmt.Errorf("a level of noise is from 0 to %d, not %g", MaxNoise, level)
	}
	return nil
}

// At level 1, which is meant to be that of a robot that was built and set up with care, these are the standard deviations.
// Another level multiplies them all.
const (
	// Drawn once for a robot:
	wheelError    = 0.003 // of each wheel's diameter
	trackError    = 0.005
	motorError    = 0.05  // of each DC motor's speed
	aimError      = 1.0   // degrees, of each sensor
	gainError     = 0.1   // of an analogue sensor, before calibration
	trimError     = 0.04  // of the light at which a digital one trips
	shineError    = 0.05  // of each wall and post
	placingError  = 2.0   // millimetres each way, when it is put down
	headingError  = 1.0   // degrees, likewise
	slipError     = 0.03  // of each wheel: millimetres, for the root of each that it rolls
	analogueError = 0.004 // of the full scale, in each conversion
	digitalError  = 0.03  // of the light, in each reading

	// These are means.
	ambientLight = 0.1  // of the full scale. It varies with the way that a sensor faces, and flickers with the mains.
	creep        = 0.01 // the share of a wheel's travel that is lost at an acceleration of 1 g
)
