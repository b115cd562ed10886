package search

import "math/bits"

// A bucketQueue sorts cells only roughly, into buckets of equal width, and gives the newest of the lowest bucket.
// Priorities never fall below the last one taken, so the buckets form a ring.
//
// Dial, Algorithm 360: shortest-path forest with topological ordering, 1969.
type bucketQueue struct {
	shift   uint     // a bucket is 1<<shift wide
	current cost     // the bucket being emptied, counted from priority 0
	newest  []int32  // the first link of each bucket; 0 is none
	filled  []uint64 // a bit for each bucket that may have links
	links   []link
	free    int32 // the first link that can be used again
}

type link struct {
	at   place
	next int32
}

// reset empties the queue. Buckets will be at most width wide, and priorities
// will start at lowest and lie no more than spread above the last one taken.
func (q *bucketQueue) reset(width, lowest, spread cost) {
	for i, word := range q.filled {
		for ; word != 0; word &= word - 1 {
			q.newest[i*64+bits.TrailingZeros64(word)] = 0
		}
		q.filled[i] = 0
	}
	q.shift = uint(bits.Len64(width) - 1)
	if size := max(64, 1<<bits.Len64(spread>>q.shift+2)); size > cap(q.newest) {
		q.newest, q.filled = make([]int32, size), make([]uint64, size/64)
	} else {
		q.newest, q.filled = q.newest[:size], q.filled[:size/64]
	}
	q.current, q.links, q.free = lowest>>q.shift, append(q.links[:0], link{}), 0
}

// floor is a bound below every priority in the queue, and below the last one taken.
func (q *bucketQueue) floor() cost { return q.current << (q.shift % 64) }

func (q *bucketQueue) push(at place, priority cost) {
	bucket := uint(priority>>(q.shift%64)) & uint(len(q.newest)-1)
	i := q.free
	if i == 0 {
		i, q.links = int32(len(q.links)), append(q.links, link{})
	}
	q.free = q.links[i].next
	q.links[i], q.newest[bucket] = link{at, q.newest[bucket]}, i
	q.filled[bucket/64] |= 1 << (bucket % 64)
}

func (q *bucketQueue) pop() (place, bool) {
	bucket := uint(q.current) & uint(len(q.newest)-1)
	i := q.newest[bucket]
	if i == 0 {
		q.filled[bucket/64] &^= 1 << (bucket % 64)
		word, ahead := bucket/64, q.filled[bucket/64]>>(bucket%64)<<(bucket%64)
		for tried := 0; ahead == 0; tried++ {
			if tried == len(q.filled) {
				return 0, false
			}
			word = (word + 1) & uint(len(q.filled)-1)
			ahead = q.filled[word]
		}
		next := word*64 + uint(bits.TrailingZeros64(ahead))
		q.current += cost((next - bucket) & uint(len(q.newest)-1))
		bucket, i = next, q.newest[next]
	}
	taken := &q.links[i]
	q.newest[bucket], taken.next, q.free = taken.next, q.free, i
	return taken.at, true
}
