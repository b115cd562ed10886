package mouse

// StrategyNames lists the built-in strategies, the default first. Robots save a place in it, so new ones go at the end.
var StrategyNames = [...]string{"fastest", "shortest", "flood", "backtrack", "learner", "right-hand", "left-hand"}

// Strategies holds one of each.
type Strategies struct {
	Learner Learner

	fastest     Fastest
	shortest    Shortest
	flooder     Flooder
	backtracker Backtracker
	hands       [2]WallFollower
}

// Init readies them for a robot.
func (s *Strategies) Init(profile Profile) {
	s.fastest.Profile, s.Learner, s.hands[0].Hand, s.hands[1].Hand = profile, NewLearner(), Right, Left
}

// Get returns the one with a place in StrategyNames.
func (s *Strategies) Get(number int) Strategy {
	return [len(StrategyNames)]Strategy{&s.fastest, &s.shortest, &s.flooder, &s.backtracker, &s.Learner, &s.hands[0], &s.hands[1]}[number]
}
