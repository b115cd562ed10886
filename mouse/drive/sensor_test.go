package drive

import (
	"math"
	"math/rand/v2"
	"testing"
)

func near(a float32, b, tolerance float64) bool { return math.Abs(float64(a)-b) <= tolerance }

func TestSmoothingTakesTheFirstSampleAndThenAShareOfEach(t *testing.T) {
	s := Sensor{Alpha: AnalogueRobot().Analogue.Alpha}
	s.Take(FullScale, 0)
	for n := range 10 {
		if want := math.Pow(0.75, float64(n)); !near(s.Filtered, want, 1e-6) {
			t.Errorf("after %d zeros it is %v, want %v", n, s.Filtered, want)
		}
		s.Take(900, 900) // daylight alone
	}
	if alpha := alphaFor(0.5, 0.15); !near(alpha, 0.15/0.65, 1e-6) {
		t.Errorf("alpha is %v", alpha)
	}
}

func TestAThresholdHasHysteresisInEitherPolarity(t *testing.T) {
	for _, c := range []Calibration{{Background: 0.1, Wall: 0.6}, {Background: -0.1, Wall: -0.6}, {Background: 0.7, Wall: 0.2}} {
		s := Sensor{Calibration: c, Alpha: 1, Threshold: 0.5, Hysteresis: 0.2}
		for i, step := range []struct {
			level float32
			wall  bool
		}{{0, false}, {0.58, false}, {0.62, true}, {0.42, true}, {0.38, false}, {0.5, false}, {1, true}} {
			signal, dark := c.Background+step.level*(c.Wall-c.Background), float32(0.1)
			if signal < 0 {
				dark = 0.9
			}
			if s.Take(uint16((dark+signal)*FullScale), uint16(dark*FullScale)); s.SeesWall != step.wall {
				t.Errorf("%+v, step %d: it sees a wall: %v", c, i, s.SeesWall)
			}
		}
	}
}

func TestArithmeticAgreesWithPackageMath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		x, degrees := math.Exp(30*random.Float64()-15), 200*random.Float64()-100
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		if d := direction(float32(degrees)); !near(d.x, cos, 1e-4) || !near(d.y, sin, 1e-4) {
			t.Fatalf("%v° is %v", degrees, d)
		}
		if !near(root(float32(x)), math.Sqrt(x), 1e-5*math.Sqrt(x)) || !near(offset(float32(degrees), 7), math.Remainder(degrees, 7), 1e-4) {
			t.Fatalf("the root of %v is %v, and %v is %v from a multiple of 7", x, root(float32(x)), degrees, offset(float32(degrees), 7))
		}
	}
}
