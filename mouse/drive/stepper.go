package drive

import "example.com/clew/mouse"

const (
	stepperSensors = 5
	// A motor can take one half-step in each tick. Every tenth tick, one sensor is read and the next is fired.
	stepMicros   = 500
	ticksPerScan = 10
	scanSeconds  = ticksPerScan * stepMicros * 1e-6
	roundSeconds = stepperSensors * scanSeconds
)

// HalfSteps lists the coils that are on in each phase. The left wheel goes forward through it, and the right, its mirror image, backward.
var HalfSteps = [8]Pins{0b0001, 0b0011, 0b0010, 0b0110, 0b0100, 0b1100, 0b1000, 0b1001}

// The sensors, by address.
const (
	leftSensor = iota
	leftFrontSensor
	frontSensor
	rightFrontSensor
	rightSensor
)

// A stepperChassis has two stepper motors, five digital sensors that are fired in turn, and two digits.
type stepperChassis struct {
	board   Board
	look    *lookout
	eyes    [stepperSensors]eye
	reaches [stepperSensors]float32
	sees    [stepperSensors]bool
	fired   int
	ticks   int
	motors  [2]stepMotor
	powered bool
	stepMM  float32
}

// A stepMotor takes a half-step each time that its rate has added up to a whole one.
type stepMotor struct{ rate, part, position, reported int32 }

const wholeStep = 1 << 16

func (c *stepperChassis) begin(board Board, look *lookout) {
	*c = stepperChassis{board: board, look: look, stepMM: look.HalfStepMM()}
	for i := range c.eyes {
		mount, reach := look.Sensor(i)
		c.eyes[i], c.reaches[i] = eyeOf(mount), reach
	}
	c.board.Write(7<<AddressPin, 0)
	c.release()
}

func (c *stepperChassis) pulse() float32 {
	for i := range c.motors {
		m := &c.motors[i]
		if m.part += m.rate; m.part >= wholeStep {
			m.part, m.position = m.part-wholeStep, m.position+1
		} else if m.part <= -wholeStep {
			m.part, m.position = m.part+wholeStep, m.position-1
		}
	}
	if c.powered {
		c.board.Write(CoilPins, (HalfSteps[c.motors[LeftWheel].position&7]|HalfSteps[-c.motors[RightWheel].position&7]<<4)<<CoilPin)
	}
	if c.ticks++; c.ticks < ticksPerScan {
		return 0
	}
	c.ticks = 0
	return scanSeconds
}

func (c *stepperChassis) travel() (left, right float32) {
	l, r := &c.motors[LeftWheel], &c.motors[RightWheel]
	left, right = float32(l.position-l.reported)*c.stepMM, float32(r.position-r.reported)*c.stepMM
	l.reported, r.reported = l.position, r.position
	return left, right
}

func (c *stepperChassis) sense() {
	sensor, saw := c.fired, c.sees[c.fired]
	c.sees[sensor], c.fired = c.board.Read()>>(ReceiverPin+sensor)&1 == 0, (sensor+1)%stepperSensors
	c.board.Write(7<<AddressPin, Pins(c.fired)<<AddressPin)

	const edgeVariance, frontVariance = 16, 36
	changed := c.sees[sensor] != saw // at some time since its last turn
	switch e := c.eyes[sensor]; {
	case c.look.speed == 0:
	case sensor == leftFrontSensor || sensor == rightFrontSensor:
		c.steerAway(sensor, changed)
	case sensor == frontSensor && changed && !saw:
		c.look.believe(c.look.sight(e, c.reaches[sensor], roundSeconds/2), frontVariance)
	case sensor != frontSensor && changed && saw:
		c.look.passEdge(e, roundSeconds/2, edgeVariance)
	}
}

// steerAway holds a diagonal sensor against the reckoning. One that sees a wall puts the robot at least
// that near to it, and so has it steer away. One that does not, though a wall is there, puts it no nearer.
func (c *stepperChassis) steerAway(sensor int, changed bool) {
	const variance = 9
	ahead := c.look.facing.axis()
	side, beside := ahead.left(), c.sees[leftSensor]
	if sensor == rightFrontSensor {
		side, beside = side.times(-1), c.sees[rightSensor]
	}
	s := c.look.sightOn(c.eyes[sensor], c.reaches[sensor], 0, side)
	fromMiddle := offset(c.look.at.plus(s.arm).dot(ahead), c.look.CellMM)
	// The side sensor vouches for the wall while both beams are on the same one.
	vouched := beside && fromMiddle > -c.look.CellMM/8 && c.look.clearOfPosts(s)
	switch {
	case c.sees[frontSensor] && abs(fromMiddle) > c.look.CellMM/3: // it may be the wall ahead
	case c.sees[sensor] && s.short > 0, vouched && (changed || !c.sees[sensor] && s.short < 0):
		c.look.believe(s, variance)
	}
}

func (c *stepperChassis) walls() mouse.Walls {
	return mouse.Walls{Left: c.sees[leftSensor], Front: c.sees[frontSensor], Right: c.sees[rightSensor]}
}

func (c *stepperChassis) wallAhead() float32 {
	return c.eyes[frontSensor].place.x + c.reaches[frontSensor]
}

func (c *stepperChassis) settling() float32 { return roundSeconds + scanSeconds }

// track is what the counts of the quarter turns imply, since a builder trims those on the floor.
func (c *stepperChassis) track() float32 {
	s := &c.look.Stepper
	return float32((s.LeftCycles+s.RightCycles)*len(HalfSteps)) * c.stepMM / quarterTurn
}

// pivot goes by the count alone. What that turns too far or too little is steered out on the next straight.
func (c *stepperChassis) pivot(turn mouse.Action, _ float32) float32 {
	s := &c.look.Stepper
	cycles := [...]int{mouse.Right: s.RightCycles, mouse.Back: s.AboutCycles, mouse.Left: s.LeftCycles}[turn]
	return float32(cycles*len(HalfSteps)) * c.stepMM
}

func (c *stepperChassis) roll(left, right float32) (stuck bool) {
	for i, speed := range [...]float32{left, right} {
		c.motors[i].rate = int32(clamp(speed*(stepMicros*1e-6)/c.stepMM, -1, 1) * wholeStep)
	}
	c.powered = true
	return false
}

func (c *stepperChassis) release() {
	c.motors[LeftWheel].rate, c.motors[RightWheel].rate, c.powered = 0, 0, false
	c.board.Write(CoilPins, 0)
}

// Segments has those that are lit for each hexadecimal digit, from a in the lowest bit. The highest is the decimal point.
var Segments = [16]uint8{0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f, 0x77, 0x7c, 0x39, 0x5e, 0x79, 0x71}

// show shifts x and then y, highest bit first, into two chained registers. The digits have a common anode, so low is lit.
func (c *stepperChassis) show(x, y int) {
	for _, number := range [...]int{x, y} {
		lit := Segments[number&15] | uint8(number&16)<<3
		for bit := 7; bit >= 0; bit-- {
			c.board.Write(ShiftData|ShiftClock, ShiftData&level(lit>>bit&1 == 0))
			c.board.Write(ShiftClock, ShiftClock)
		}
	}
	c.board.Write(ShiftLatch, ShiftLatch)
	c.board.Write(ShiftLatch|ShiftClock, 0)
}
