package search

import "testing"

func TestNodesStayForgottenWhenTheBaseWraps(t *testing.T) {
	table := nodeTable{stored: make([]node, 3)}
	dearest := cost(0)
	for round := range 50 {
		table.forget(dearest)
		for cell := range 3 {
			if table.at(cell).reached() {
				t.Fatalf("round %d: cell %d is still reached", round, cell)
			}
		}
		dearest = costCeiling / cost(1+round%7)
		table.set(round%3, newNode(dearest, 7))
		if table.close(round % 3); table.at(round%3).costSoFar() != dearest || !table.at(round%3).reached() {
			t.Fatalf("round %d: read %x", round, table.at(round%3))
		}
	}
}
