package physics

import (
	"math"
	"slices"

	"example.com/clew/mouse/drive"
)

const (
	gravity = 9810.0
	// grip is the most that a tyre can accelerate the body. Past that it skids.
	grip = 0.75 * gravity
	// give is the time constant of each of the two stages in which a tyre takes up a jerk.
	give = 0.006
	// friction is the duty that a DC motor needs before it turns at all.
	friction = 0.03
	// A stepper's rotor follows its field with this time constant, and falls out of step if it is left this many half-steps behind.
	rotorLag, pullOut = 0.001, 4
)

type wheel struct {
	size, strength float64
	// rolled is how far the rim has turned, at speed. The tyre smooths that to pulling, and skids while the ground lags behind it.
	rolled, speed           float64
	flexed, pulling, ground float64
	duty                    float64
	// field is where a stepper's coils would hold the rotor, in half-steps.
	field int
}

// Duty sets a DC motor's PWM.
func (w *World) Duty(which drive.Wheel, duty uint16) {
	w.wheels[which].duty = min(float64(duty)/drive.FullDuty, 1)
}

// Count reads an encoder.
func (w *World) Count(which drive.Wheel) int32 {
	return int32(int64(math.Floor(w.wheels[which].rolled / float64(w.profile.Analogue.CountMM))))
}

// roll turns a wheel for a moment, and returns how far that moves its side of the body.
func (w *World) roll(which drive.Wheel, interval float64) float64 {
	h := &w.wheels[which]
	if w.profile.Steppers {
		w.turnStepper(which, interval)
	} else {
		w.turnMotor(which, interval)
	}
	h.rolled += h.speed * interval
	h.flexed += (h.speed - h.flexed) * interval / give
	h.pulling += (h.flexed - h.pulling) * interval / give
	acceleration := min(max((h.pulling-h.ground)/interval, -grip), grip)
	h.ground += acceleration * interval
	travel := (h.speed + h.ground - h.pulling) * interval * h.size
	if math.Abs(travel) < 1e-6 {
		h.flexed, h.pulling, h.ground = snap(h.flexed), snap(h.pulling), snap(h.ground)
		return 0
	}
	return travel - math.Abs(travel)*w.noise*creep*acceleration/gravity + w.jitter(slipError)*math.Sqrt(math.Abs(travel))
}

// snap ends a decay before it reaches numbers so small that they are slow.
func snap(speed float64) float64 {
	if math.Abs(speed) < 1e-6 {
		return 0
	}
	return speed
}

// turnMotor is a DC motor behind an H-bridge, which brakes when it does not drive.
func (w *World) turnMotor(which drive.Wheel, interval float64) {
	h, a := &w.wheels[which], &w.profile.Analogue
	direction := [...]float64{0, 1, -1, 0}[w.pins>>(drive.BridgePin+2*which)&3]
	full, share := float64(a.FullSpeed)*h.strength, min(interval*1000/float64(a.MotorMS), 1)
	speed := h.speed + (direction*h.duty*full-h.speed)*share
	h.speed = math.Copysign(max(0, math.Abs(speed)-friction*full*share), speed)
}

func (w *World) turnStepper(which drive.Wheel, interval float64) {
	h, step := &w.wheels[which], float64(w.profile.HalfStepMM())
	if phase := slices.Index(drive.HalfSteps[:], w.pins>>(drive.CoilPin+4*which)&0xf); phase >= 0 {
		if which == drive.RightWheel {
			phase = -phase
		}
		rotor := int(math.Round(h.rolled / step))
		h.field = rotor + (phase-rotor+pullOut)&7 - pullOut // the nearest place at which these coils hold it
	}
	h.speed = (float64(h.field)*step - h.rolled) / max(rotorLag, interval)
}
