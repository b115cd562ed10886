package explore

// Nearest heads for the frontier that is cheapest to reach, and chooses again whenever it sees something new.
//
// Yamauchi, A frontier-based approach for autonomous exploration, 1997.
type Nearest struct{}

// Begin does nothing.
func (Nearest) Begin(*Belief) {}

// Choose searches outward from the robot.
func (Nearest) Choose(b *Belief) Choice {
	target, cost, _ := b.Nearest(b.IsFrontier)
	return Choice{
		Target:     target,
		Stale:      func(int) bool { return true },
		Candidates: func() []Candidate { return []Candidate{{target, cost}} },
	}
}
