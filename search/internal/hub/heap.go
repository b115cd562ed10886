package hub

// A heap gives the value with the least key first.
type heap []uint64

func (h *heap) push(key, value uint32) {
	*h = append(*h, 0)
	h.rise(len(*h)-1, uint64(key)<<32|uint64(value))
}

func (h heap) rise(gap int, entry uint64) {
	for ; gap > 0 && entry < h[(gap-1)/2]; gap = (gap - 1) / 2 {
		h[gap] = h[(gap-1)/2]
	}
	h[gap] = entry
}

func (h *heap) pop() (key, value uint32) {
	entries, last, gap := *h, len(*h)-1, 0
	top := entries[0]
	for child := 1; child < last; child = 2*gap + 1 {
		child += int((entries[child+1] - entries[child]) >> 63)
		entries[gap], gap = entries[child], child
	}
	if *h = entries[:last]; gap < last {
		entries.rise(gap, entries[last])
	}
	return uint32(top >> 32), uint32(top)
}
