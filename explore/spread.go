package explore

import (
	"iter"

	"example.com/clew/grid"
)

// A spread is Dijkstra's algorithm on the roadmap. It touches only the nodes that it gets to.
type spread struct {
	roads    *roadmap
	source   grid.Point
	distance []float32
	origin   []int32 // which of several seeds is nearest
	touched  []int32
	heap     []waitingNode
}

type waitingNode struct {
	distance float32
	id       int32
}

const far = float32(1e18)

// A terrain multiplies the lengths of roads into known and into unexplored nodes. At 0 they are closed.
type terrain struct{ known, unexplored float32 }

func (s *spread) reset(roads *roadmap) {
	for _, id := range s.touched {
		s.distance[id] = far
	}
	for len(s.distance) < len(roads.nodes) {
		s.distance, s.origin = append(s.distance, far), append(s.origin, 0)
	}
	s.roads, s.touched, s.heap = roads, s.touched[:0], s.heap[:0]
}

// around yields the node of a reachable cell and its known neighbours: any may be the cell's way onto the roadmap.
func (r *roadmap) around(p grid.Point) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		id := r.at(p)
		if !yield(id) {
			return
		}
		for _, out := range r.nodes[id].roads {
			if r.nodes[out.to].known && !yield(out.to) {
				return
			}
		}
	}
}

// startAt begins at a reachable cell.
func (s *spread) startAt(roads *roadmap, p grid.Point) {
	s.reset(roads)
	s.source = p
	for id := range roads.around(p) {
		s.offer(id, roads.nodes[id].costTo(p), 0)
	}
}

// to estimates the distance from the start to a reachable cell that the spread has passed.
func (s *spread) to(p grid.Point) float32 {
	best, home := far, s.roads.at(s.source)
	for id := range s.roads.around(p) {
		if id == home {
			return between(s.source, p) * s.roads.nodes[id].weight
		}
		best = min(best, s.distance[id]+s.roads.nodes[id].costTo(p))
	}
	return best
}

func (s *spread) offer(id int32, distance float32, origin int32) {
	if distance >= s.distance[id] {
		return
	}
	if s.distance[id] == far {
		s.touched = append(s.touched, id)
	}
	s.distance[id], s.origin[id] = distance, origin
	i := len(s.heap)
	for s.heap = append(s.heap, waitingNode{}); i > 0 && s.heap[(i-1)/2].distance > distance; i = (i - 1) / 2 {
		s.heap[i] = s.heap[(i-1)/2]
	}
	s.heap[i] = waitingNode{distance, id}
}

func (s *spread) pop() waitingNode {
	top, last, heap := s.heap[0], s.heap[len(s.heap)-1], s.heap[:len(s.heap)-1]
	i := 0
	for child := 1; child < len(heap); child = 2*i + 1 {
		if child+1 < len(heap) && heap[child+1].distance < heap[child].distance {
			child++
		}
		if heap[child].distance >= last.distance {
			break
		}
		heap[i], i = heap[child], child
	}
	s.heap[i], s.heap = last, heap
	return top
}

// nodes yields each node with its distance, nearest first. A later call goes on from where this one stopped.
func (s *spread) nodes(through terrain) iter.Seq2[int32, float32] {
	return func(yield func(int32, float32) bool) {
		for len(s.heap) > 0 {
			next := s.pop()
			if next.distance > s.distance[next.id] {
				continue
			}
			for _, out := range s.roads.nodes[next.id].roads {
				factor := through.unexplored
				if s.roads.nodes[out.to].known {
					factor = through.known
				}
				if factor > 0 {
					s.offer(out.to, next.distance+out.length*factor, s.origin[next.id])
				}
			}
			if !yield(next.id, next.distance) {
				return
			}
		}
	}
}

// extend goes on until a reachable cell has been passed by a margin.
func (s *spread) extend(through terrain, p grid.Point, margin float32) {
	id := s.roads.at(p)
	if len(s.heap) > 0 && s.heap[0].distance >= s.distance[id]+margin {
		return
	}
	for _, distance := range s.nodes(through) {
		if distance >= s.distance[id]+margin {
			return
		}
	}
}
