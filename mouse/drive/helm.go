package drive

import "example.com/clew/mouse"

// A chassis is what differs between the robots.
type chassis interface {
	begin(board Board, look *lookout)
	// pulse does what is due at every tick. It returns the time since the helm last had its turn, or 0 if that is not due.
	pulse() float32
	// travel is each wheel's since the last call.
	travel() (left, right float32)
	// sense reads the sensors, and corrects the reckoning.
	sense()
	walls() mouse.Walls
	// wallAhead is the most that the wall that it sees ahead can be from the robot's middle.
	wallAhead() float32
	// settling is how long the sensors take to forget what they saw.
	settling() float32
	track() float32
	// pivot returns how far each wheel rolls in a turn on the spot, which should be through an angle.
	pivot(turn mouse.Action, angle float32) float32
	// roll sets the wheels' speeds, and release lets them go.
	roll(left, right float32) (stuck bool)
	release()
	show(x, y int)
}

type legKind uint8

const (
	released legKind = iota
	straight
	curve
	pivot
	braking
)

// A leg is one part of a journey.
type leg struct {
	kind legKind
	// It ends at a point, going in a direction, at a speed.
	end, ahead   vec
	cruise, exit float32
	// A curve's centre, and which way a curve or a pivot turns: 1 for left, -1 for right.
	centre vec
	side   float32
}

// A helm steers along one leg at a time. A leg that ends at rest is safe to leave alone, however long the next takes to decide.
type helm struct {
	lookout
	chassis chassis
	leg     leg
	// pace is the speed along the leg, and toGo how much of it is left.
	pace, toGo float32
	track      float32
	// trouble is Blocked or Stuck once the helm has given up.
	trouble Outcome
	alarms  int
}

// crawl is the least speed before a leg's end, as a share of the search's.
const crawl = 0.06

// nearEnough is less than a half-step, so that a stepper's turn has exactly its count.
const nearEnough = 0.05

// Tick does one tick's sensing and steering.
func (h *helm) Tick() {
	interval := h.chassis.pulse()
	if interval == 0 {
		return
	}
	left, right := h.chassis.travel()
	h.advance(left, right, h.track)
	if h.chassis.sense(); h.leg.kind == released {
		return
	}
	bend := float32(0)
	switch h.leg.kind {
	case pivot:
		h.toGo -= h.leg.side * (right - left) / 2
	case braking:
	default:
		h.toGo, bend = h.leg.end.minus(h.at).dot(h.leg.ahead), h.steer()
		h.watchAhead()
	}
	h.setPace(interval)
	swerve := h.swerve() * interval
	if h.speed, h.spin = h.pace, clamp(h.pace*bend, h.spin-swerve, h.spin+swerve); h.leg.kind == pivot {
		h.speed, h.spin = 0, 2*h.leg.side*h.pace/h.track
	}
	if h.chassis.roll(h.speed-h.spin*h.track/2, h.speed+h.spin*h.track/2) {
		h.trouble = Stuck
		h.release()
	}
}

// swerve is how quickly the rate of turn may change, in radians a second each second, without a wheel skidding.
func (h *helm) swerve() float32 { return 3 * h.Acceleration / h.track }

// setPace speeds up to the cruise, and slows down in time for the end.
func (h *helm) setPace(interval float32) {
	const hardest = 2 // times the usual acceleration
	l, gain := &h.leg, h.Acceleration*interval
	wanted := l.cruise
	switch limit := l.exit*l.exit + 2*h.Acceleration*(h.toGo-h.pace*interval); {
	case l.kind == braking || l.exit == 0 && h.toGo < nearEnough:
		wanted = 0
	case l.kind != curve && limit < wanted*wanted:
		wanted = clamp(root(limit), l.exit+crawl*h.SearchSpeed, wanted)
	}
	h.pace = clamp(wanted, h.pace-hardest*gain, h.pace+gain)
}

// steer returns the curvature that brings the robot back to its line, as a critically damped spring would over a third of a cell.
func (h *helm) steer() float32 {
	l := &h.leg
	along, aside, bend := l.ahead, l.ahead.cross(h.at.minus(l.end)), float32(0)
	if l.kind == curve {
		bend = 2 * l.side / h.CellMM
		spoke := h.at.minus(l.centre)
		along, aside = spoke.left().times(bend), (h.CellMM*h.CellMM/4-spoke.dot(spoke))*bend/2
	}
	stiffness := 3 / h.CellMM
	return bend - stiffness*clamp(aside*stiffness+2*along.cross(h.facing)+h.pull/stiffness, -0.7, 0.7)
}

// watchAhead brakes for a wall that stands across the leg.
func (h *helm) watchAhead() {
	const alarmsToBelieve = 3
	if !h.seesWallAcross() {
		h.alarms = 0
	} else if h.alarms++; h.alarms >= alarmsToBelieve {
		h.brake(Blocked)
	}
}

func (h *helm) seesWallAcross() bool {
	walls, aligned := h.chassis.walls(), h.facing.dot(h.leg.ahead)
	if h.leg.kind == curve { // the front sensor would see it too late, but early on it is beside the inner one
		return aligned > 0.1 && aligned < 0.4 && (h.leg.side > 0 && walls.Left || h.leg.side < 0 && walls.Right)
	}
	room := h.toGo + h.halfRoom()
	if h.leg.exit > 0 {
		room += h.CellMM / 2
	}
	return walls.Front && aligned > 0.98 && h.chassis.wallAhead() < room-h.CellMM/3
}

func (h *helm) brake(trouble Outcome) {
	if h.trouble = trouble; h.leg.kind == pivot || h.leg.kind == released {
		h.release()
	} else {
		h.leg.kind = braking
	}
}

func (h *helm) release() {
	h.leg.kind, h.pace, h.speed, h.spin, h.alarms = released, 0, 0, 0, 0
	h.chassis.release()
}

func (h *helm) begin(l leg) {
	if h.trouble == Running {
		h.leg, h.toGo = l, l.end.minus(h.at).dot(l.ahead)
	}
}

// beginPivot turns on the spot, from a compass direction.
func (h *helm) beginPivot(from vec, turn mouse.Action) {
	angle := [...]float32{mouse.Right: -quarterTurn, mouse.Back: -2 * quarterTurn, mouse.Left: quarterTurn}[turn]
	h.begin(leg{kind: pivot, cruise: h.SearchSpeed, side: sign(angle)})
	h.toGo = h.chassis.pivot(turn, abs(angle-from.cross(h.facing)))
}

// arrived reports whether the leg is over. One that is left at speed ends early, by half of what it takes to ease into a curve.
func (h *helm) arrived() bool {
	if exit := h.leg.exit; exit > 0 {
		return h.toGo < exit*exit/(h.CellMM*h.swerve())
	}
	return h.toGo < nearEnough && h.pace == 0
}
