package drive

import "example.com/clew/mouse"

const (
	analogueSensors = 3
	analogueMicros  = 2000
	analogueSeconds = analogueMicros * 1e-6
	// riseMicros is how long a phototransistor takes to follow its emitter.
	riseMicros = 40
)

// An analogueChassis has two DC motors with encoders, and a sensor to the left, the front and the right.
type analogueChassis struct {
	board   Board
	look    *lookout
	sensors [analogueSensors]Sensor
	eyes    [analogueSensors]eye
	wheels  [2]servo
	lag     float32 // of the sensors' filters
	// The sensors take turns to correct the reckoning, as the wheels roll.
	turn   int
	rolled float32
}

func (c *analogueChassis) begin(board Board, look *lookout) {
	a := &look.Analogue
	*c = analogueChassis{board: board, look: look}
	alpha := a.Alpha
	if a.SmoothingMS > 0 {
		alpha = alphaFor(a.SmoothingMS/1000, analogueSeconds)
	}
	for i := range c.sensors {
		mount, _ := look.Sensor(i)
		c.eyes[i], c.sensors[i] = eyeOf(mount), Sensor{Alpha: alpha, Threshold: a.SideThreshold, Hysteresis: a.Hysteresis}
	}
	c.sensors[1].Threshold, c.lag = a.FrontThreshold, analogueSeconds*(1-alpha)/alpha
	c.release()
}

func (c *analogueChassis) pulse() float32 { return analogueSeconds }

func (c *analogueChassis) travel() (left, right float32) {
	left, right = c.wheels[LeftWheel].measure(c.board.Count(LeftWheel), &c.look.Analogue), c.wheels[RightWheel].measure(c.board.Count(RightWheel), &c.look.Analogue)
	c.rolled += abs(left) + abs(right)
	return left, right
}

func (c *analogueChassis) sense() {
	var dark [analogueSensors]uint16
	for i := range dark {
		dark[i] = c.board.Analogue(i)
	}
	c.board.Write(Emitters, Emitters)
	c.board.Pause(riseMicros)
	var lit [analogueSensors]uint16
	for i := range lit {
		lit[i] = c.board.Analogue(i)
	}
	c.board.Write(Emitters, 0)

	for i := range c.sensors {
		s := &c.sensors[i]
		saw := s.SeesWall
		if s.Take(lit[i], dark[i]); saw && !s.SeesWall && i != 1 {
			const fadingLags, edgeVariance = 1.4, 12
			c.look.passEdge(c.eyes[i], fadingLags*c.lag, edgeVariance)
		}
	}
	if c.rolled > c.look.CellMM/30 {
		c.turn, c.rolled = (c.turn+1)%analogueSensors, 0
		c.measureWall(c.turn)
	}
}

// rangeOf inverts the fall of light with distance. Slant is how much less the wall reflects than when it was calibrated.
func (c *analogueChassis) rangeOf(sensor int, slant float32) float32 {
	s := &c.sensors[sensor]
	return (c.look.nominalRange(c.eyes[sensor])+c.look.FalloffMM)*root(slant/s.Level(s.Filtered)) - c.look.FalloffMM
}

func (c *analogueChassis) measureWall(sensor int) {
	if !c.sensors[sensor].SeesWall {
		return
	}
	e := c.eyes[sensor]
	s := c.look.sight(e, 0, c.lag)
	reach := c.rangeOf(sensor, s.square/e.beam.dot(e.beam.axis()))
	const leastSquare, shareInError = 0.85, 0.07
	if s = c.look.sight(e, reach, c.lag); s.square > leastSquare && c.look.clearOfPosts(s) {
		deviation := shareInError * (reach + c.look.FalloffMM)
		c.look.believe(s, deviation*deviation)
	}
}

func (c *analogueChassis) walls() mouse.Walls {
	return mouse.Walls{Left: c.sensors[0].SeesWall, Front: c.sensors[1].SeesWall, Right: c.sensors[2].SeesWall}
}

func (c *analogueChassis) wallAhead() float32 { return c.eyes[1].place.x + c.rangeOf(1, 1) }

func (c *analogueChassis) settling() float32 { return 4 * c.lag }

func (c *analogueChassis) track() float32 { return c.look.TrackMM }

func (c *analogueChassis) pivot(_ mouse.Action, angle float32) float32 { return angle * c.track() / 2 }

func (c *analogueChassis) roll(left, right float32) (stuck bool) {
	for wheel, speed := range [...]float32{left, right} {
		effort := c.wheels[wheel].effort(speed, &c.look.Analogue)
		bridge := Pins(1)
		if effort < 0 {
			bridge = 2
		}
		c.board.Write(3<<(BridgePin+2*wheel), bridge<<(BridgePin+2*wheel))
		c.board.Duty(Wheel(wheel), uint16(clamp(abs(effort), 0, 1)*FullDuty))
		stuck = stuck || abs(c.wheels[wheel].behind) > c.look.CellMM/4
	}
	return stuck
}

func (c *analogueChassis) release() {
	c.board.Write(0xf<<BridgePin, 0)
	for wheel := LeftWheel; wheel <= RightWheel; wheel++ {
		c.board.Duty(wheel, 0)
		c.wheels[wheel] = servo{count: c.board.Count(wheel)}
	}
}

func (c *analogueChassis) show(int, int) {}

// A servo keeps a wheel to the travel that it has been asked for: a model of the motor, and feedback on how far it is behind.
type servo struct {
	count         int32
	speed, behind float32
	// shortfall is the rate at which it is falling behind, smoothed, since one count in one tick is a large speed.
	shortfall float32
}

func (s *servo) measure(count int32, a *Analogue) float32 {
	travel := float32(count-s.count) * a.CountMM
	lost := s.speed*analogueSeconds - travel
	s.count, s.behind = count, s.behind+lost
	s.shortfall += 0.3 * (lost*(1/analogueSeconds) - s.shortfall)
	return travel
}

// effort returns the duty for a speed, from -1 to 1. The gains put both poles of the loop near one frequency, whatever the motor.
func (s *servo) effort(speed float32, a *Analogue) float32 {
	const frequency, damping = 45, 0.8
	acceleration := (speed-s.speed)*(1/analogueSeconds) + frequency*(frequency*s.behind+2*damping*s.shortfall)
	s.speed = speed
	return (speed - s.shortfall + acceleration*a.MotorMS*1e-3) / a.FullSpeed
}
