package physics

import (
	"math"

	"example.com/clew/mouse/drive"
)

const (
	// A beam is three rays, this many radians apart.
	beamSpread = 3 * math.Pi / 180
	// wallSignal is an analogue sensor's, as a share of the full scale, from a wall at a quarter of a cell.
	wallSignal = 0.55
	// crosstalk is the light that gets from an emitter to its own receiver.
	crosstalk = 0.03
	mainsHz   = 50
)

type sensor struct {
	ahead, left, angle float64
	// gain is the signal from a wall at no distance at all. A digital sensor trips at a signal of 1.
	gain float64
	// The last signal, and when it was worked out.
	signal, time float64
}

func (w *World) newSensor(number int) sensor {
	mount, reach := w.profile.Sensor(number)
	s := sensor{ahead: float64(mount.AheadMM), left: float64(mount.LeftMM), angle: float64(mount.Degrees) * math.Pi / 180, time: -1}
	if w.profile.Steppers {
		sin, cos := math.Sincos(s.angle)
		s.gain = w.flaw(trimError) / (w.falloff(float64(reach)) * max(math.Abs(sin), math.Abs(cos)))
	} else {
		s.gain = w.flaw(gainError) * wallSignal / w.falloff(float64(w.profile.CellMM)/4)
	}
	s.angle += w.jitter(aimError) * math.Pi / 180
	return s
}

func (w *World) falloff(distance float64) float64 {
	share := 1 / (1 + distance/float64(w.profile.FalloffMM))
	return share * share
}

// Beam returns where a sensor is, and where the middle of its beam ends.
func (w *World) Beam(number int) (from, to Point) {
	from, ray := w.aim(&w.sensors[number])
	distance, _ := w.course.cast(from, ray, w.reach())
	return from, Point{from.X + distance*ray.X, from.Y + distance*ray.Y}
}

// reach is where a reflection is too faint to matter.
func (w *World) reach() float64 { return 3 * w.course.cell }

func (w *World) aim(s *sensor) (from, ray Point) {
	sin, cos := math.Sincos(w.Angle)
	ray.Y, ray.X = math.Sincos(w.Angle + s.angle)
	return Point{w.At.X + s.ahead*cos - s.left*sin, w.At.Y + s.ahead*sin + s.left*cos}, ray
}

// Signal is the light that comes back from a sensor's own emitter, free of noise.
func (w *World) Signal(number int) float64 {
	s := &w.sensors[number]
	if s.time != w.Time {
		from, ray := w.aim(s)
		s.signal, s.time = 0, w.Time
		for _, aside := range [...]float64{-beamSpread, 0, beamSpread} {
			distance, reflected := w.course.cast(from, Point{ray.X - aside*ray.Y, ray.Y + aside*ray.X}, w.reach())
			s.signal += s.gain * reflected * w.falloff(distance) / 3
		}
	}
	return s.signal
}

// Analogue converts an analogue sensor's light.
func (w *World) Analogue(channel int) uint16 {
	const window = 0.7 // the direction from which most daylight comes
	flicker := 2*math.Abs(math.Mod(w.Time*2*mainsHz, 1)-0.5) - 0.5
	light := w.noise * ambientLight * (1 + 0.4*math.Cos(w.Angle+w.sensors[channel].angle-window) + 0.4*flicker)
	if w.pins&drive.Emitters != 0 {
		light += crosstalk + w.Signal(channel)
	}
	if light += w.jitter(analogueError); w.Inverted {
		light = 1 - light
	}
	return uint16(math.Round(min(max(light, 0), 1) * drive.FullScale))
}

// receivers returns the digital sensors' pins. Each answers only to its own emitter's modulated light, so not to daylight.
func (w *World) receivers() drive.Pins {
	pins := drive.Pins(1)<<len(w.sensors) - 1
	if fired := int(w.pins >> drive.AddressPin & 7); fired < len(w.sensors) && w.Signal(fired)*(1+w.jitter(digitalError)) > 1 {
		pins &^= 1 << fired
	}
	return pins
}
