package drive

// A reckoning is where the robot thinks it is: an extended Kalman filter that adds up the wheels' travel,
// and is corrected by sightings of walls. It also learns how much unequal wheels pull the robot to one side.
type reckoning struct {
	at, facing vec
	pull       float32 // radians a millimetre
	// The forward speed and the rate of turn, for allowing for a sensor's lag.
	speed, spin float32

	doubt [unknowns][unknowns]float32
	// What has been travelled since doubt was brought up to date.
	moved           vec
	forward, rolled float32
}

const unknownX, unknownY, unknownAngle, unknownPull, unknowns = 0, 1, 2, 3, 4

// The variances that it allows for: on being put down, and for each millimetre that the wheels roll.
const (
	startPlace, startAngle, startPull = 9, 1e-3, 4e-9
	driftPlace, driftAngle, driftPull = 0.012, 1.2e-6, 1e-14
)

func (r *reckoning) place(at, facing vec) {
	*r = reckoning{at: at, facing: facing}
	r.doubt[unknownX][unknownX], r.doubt[unknownY][unknownY] = startPlace, startPlace
	r.doubt[unknownAngle][unknownAngle], r.doubt[unknownPull][unknownPull] = startAngle, startPull
}

// advance takes the travel of the wheels.
func (r *reckoning) advance(left, right, track float32) {
	forward, before := (left+right)/2, r.facing
	r.facing = before.nudged((right-left)/track + r.pull*forward)
	step := before.plus(r.facing).times(forward / 2)
	r.at, r.moved = r.at.plus(step), r.moved.plus(step)
	r.forward, r.rolled = r.forward+forward, r.rolled+(abs(left)+abs(right))/2
}

// spread widens the doubt by what has been travelled. An error of angle has become one of place, and one of pull one of angle.
func (r *reckoning) spread() {
	d := &r.doubt
	for pass := 0; pass < 2; pass++ {
		for j := 0; j < unknowns; j++ {
			d[unknownX][j] -= r.moved.y * d[unknownAngle][j]
			d[unknownY][j] += r.moved.x * d[unknownAngle][j]
			d[unknownAngle][j] += r.forward * d[unknownPull][j]
		}
		for i := 0; i < unknowns; i++ {
			for j := 0; j < i; j++ {
				d[i][j], d[j][i] = d[j][i], d[i][j]
			}
		}
	}
	d[unknownX][unknownX] += driftPlace * r.rolled
	d[unknownY][unknownY] += driftPlace * r.rolled
	d[unknownAngle][unknownAngle] += driftAngle * r.rolled
	d[unknownPull][unknownPull] += driftPull * r.rolled
	r.moved, r.forward, r.rolled = vec{}, 0, 0
}

// correct takes a sighting: a point that is carried by the robot, at arm from its middle, lies further in a direction than was thought.
func (r *reckoning) correct(arm, toward vec, further, variance float32) {
	r.spread()
	lever := arm.cross(toward)
	var spread, gain [unknowns]float32
	for i := range spread {
		spread[i] = r.doubt[i][unknownX]*toward.x + r.doubt[i][unknownY]*toward.y + r.doubt[i][unknownAngle]*lever
	}
	weight := 1 / (variance + spread[unknownX]*toward.x + spread[unknownY]*toward.y + spread[unknownAngle]*lever)
	for i := range gain {
		gain[i] = spread[i] * weight
		for j := 0; j <= i; j++ {
			r.doubt[i][j] -= gain[i] * spread[j]
			r.doubt[j][i] = r.doubt[i][j]
		}
	}
	r.at = r.at.plus(vec{gain[unknownX], gain[unknownY]}.times(further))
	r.facing, r.pull = r.facing.nudged(gain[unknownAngle]*further), r.pull+gain[unknownPull]*further
}
