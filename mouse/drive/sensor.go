package drive

// A Calibration is an analogue sensor's signal with nothing before it, and with a wall as from the middle of a cell.
// The wall's may be the lower.
type Calibration struct{ Background, Wall float32 }

// Usable reports whether a wall has been measured, and can be told from the background.
func (c Calibration) Usable() bool { return c.Wall != 0 && abs(c.Wall-c.Background) > 0.02 }

// A Sensor filters the readings of one analogue sensor, and decides whether they are of a wall.
type Sensor struct {
	Calibration
	Alpha, Threshold, Hysteresis float32

	// Raw is the latest signal, and Filtered its exponential mean. Both are shares of the converter's full scale.
	Raw, Filtered float32
	SeesWall      bool
	begun         bool
}

// alphaFor returns the Alpha that gives a time constant, for samples some time apart.
func alphaFor(timeConstant, interval float32) float32 { return interval / (timeConstant + interval) }

// Take takes two conversions, with the emitter on and off. Their difference is free of ambient light.
func (s *Sensor) Take(lit, dark uint16) {
	if s.Raw = float32(int32(lit)-int32(dark)) * (1.0 / FullScale); s.begun {
		s.Filtered += s.Alpha * (s.Raw - s.Filtered)
	} else {
		s.Filtered, s.begun = s.Raw, true
	}
	margin := s.Hysteresis
	if s.SeesWall {
		margin = -margin
	}
	s.SeesWall = s.Usable() && s.Level(s.Filtered) > s.Threshold*(1+margin)
}

// Level gives a signal as 0 for the background and 1 for the calibrated wall.
func (c Calibration) Level(signal float32) float32 {
	return (signal - c.Background) / (c.Wall - c.Background)
}
