package explore

import "slices"

// shortOrder returns a short way through all the places of a symmetric table of distances, from
// the first to the last. It tries a few beginnings, goes on to the nearest each time, and then improves.
func shortOrder(distance [][]float32) (best []int) {
	const beginnings = 3
	last, least := len(distance)-1, far
	for second := 1; second < last && second <= beginnings; second++ {
		order := make([]int, last+1)
		for i := range order {
			order[i] = i
		}
		order[1], order[second] = second, 1
		for i := 2; i < last; i++ {
			for j := i + 1; j < last; j++ {
				if from := distance[order[i-1]]; from[order[j]] < from[order[i]] {
					order[i], order[j] = order[j], order[i]
				}
			}
		}
		for reverseAStretch(order, distance) || moveAStretch(order, distance) {
			continue
		}
		var total float32
		for i := range last {
			total += distance[order[i]][order[i+1]]
		}
		if best == nil || total < least {
			best, least = order, total
		}
	}
	return best
}

// shorter demands more than rounding could give, so that improving always ends.
func shorter(after, before float32) bool { return after < before-0.01-1e-4*max(before, -before) }

// reverseAStretch is the move known as 2-opt.
func reverseAStretch(order []int, d [][]float32) bool {
	for i := 1; i < len(order)-1; i++ {
		for j := i + 1; j < len(order)-1; j++ {
			before, first, last, after := order[i-1], order[i], order[j], order[j+1]
			if shorter(d[before][last]+d[first][after], d[before][first]+d[last][after]) {
				slices.Reverse(order[i : j+1])
				return true
			}
		}
	}
	return false
}

// moveAStretch is Or-opt: up to three places move elsewhere, either way round.
func moveAStretch(order []int, d [][]float32) bool {
	for i := 1; i < len(order)-1; i++ {
		for j := i; j < min(i+3, len(order)-1); j++ {
			before, first, last, after := order[i-1], order[i], order[j], order[j+1]
			for k := range len(order) - 1 {
				left, right := order[k], order[k+1]
				forward, backward := d[left][first]+d[last][right], d[left][last]+d[first][right]
				if k >= i-1 && k <= j || !shorter(d[before][after]+min(forward, backward), d[before][first]+d[last][after]+d[left][right]) {
					continue
				}
				stretch := slices.Clone(order[i : j+1])
				if backward < forward {
					slices.Reverse(stretch)
				}
				rest := slices.Delete(order, i, j+1)
				copy(order, slices.Insert(rest, slices.Index(rest, left)+1, stretch...))
				return true
			}
		}
	}
	return false
}
