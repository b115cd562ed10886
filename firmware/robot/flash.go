package robot

import (
	"unsafe"

	"example.com/clew/maze"
	"example.com/clew/mouse"
)

// Saves go to the two sectors by turns, so a power cut can spoil only the one that is being written.
// docs/firmware.md gives the layout. Every number is four bytes, the lowest first.
const (
	magic   = 'c' | 'l'<<8 | 'e'<<16 | 'w'<<24
	version = 1

	versionAt, savesAt, widthAt, heightAt, strategyAt, searchedAt = 4, 8, 12, 16, 20, 24
	weightsAt, cellsAt                                            = 28, 68

	pageBytes = 256
	goalBit   = 1 << 4
)

// PageBytes is how much is written for a maze of some cells.
func PageBytes(cells int) int { return (cellsAt + cells + 4 + pageBytes - 1) / pageBytes * pageBytes }

func get(b []byte) uint32 {
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
}

func put(b []byte, word uint32) {
	b[0], b[1], b[2], b[3] = byte(word), byte(word>>8), byte(word>>16), byte(word>>24)
}

func bitsOf(number *float32) *uint32 { return (*uint32)(unsafe.Pointer(number)) }

// checksum is the CRC-32 of zip and PNG.
func checksum(data []byte) uint32 {
	crc := ^uint32(0)
	for _, b := range data {
		crc ^= uint32(b)
		for bit := 0; bit < 8; bit++ {
			crc = crc>>1 ^ 0xedb88320&-(crc&1)
		}
	}
	return ^crc
}

// number returns the nth of the weights and the calibration, which are saved in a row.
func (r *Robot) number(n int) *float32 {
	weights := &r.strategies.Learner.Weights
	if n < len(weights) {
		return &weights[n]
	}
	sensor := &r.pilot.Sensors()[(n-len(weights))/2]
	if n%2 == 0 {
		return &sensor.Background
	}
	return &sensor.Wall
}

const numbers = (cellsAt - weightsAt) / 4

func (r *Robot) save() {
	m := &r.known
	record := r.memory.Pages[:PageBytes(m.Size())]
	r.saves++
	put(record, magic)
	put(record[versionAt:], version)
	put(record[savesAt:], r.saves)
	put(record[widthAt:], uint32(m.Width()))
	put(record[heightAt:], uint32(m.Height()))
	put(record[strategyAt:], uint32(r.strategy))
	if put(record[searchedAt:], 0); r.searched {
		put(record[searchedAt:], 1)
	}
	for n := 0; n < numbers; n++ {
		put(record[weightsAt+4*n:], *bitsOf(r.number(n)))
	}
	for i := 0; i < m.Size(); i++ {
		if record[cellsAt+i] = byte(m.Wall(m.Cell(i), maze.North) | m.Wall(m.Cell(i), maze.East)<<2); m.GoalAt(i) {
			record[cellsAt+i] |= goalBit
		}
	}
	put(record[cellsAt+m.Size():], checksum(record[:cellsAt+m.Size()]))
	r.chip.Rewrite(int(r.saves%2), record)
}

// savesIn returns the count of a record that is whole, and else 0.
func savesIn(record []byte) uint32 {
	width, height := get(record[widthAt:]), get(record[heightAt:])
	if get(record) != magic || get(record[versionAt:]) != version || width-1 >= MaxSide || height-1 >= MaxSide {
		return 0
	}
	if end := cellsAt + width*height; checksum(record[:end]) != get(record[end:]) {
		return 0
	}
	return get(record[savesAt:])
}

func (r *Robot) load() {
	record := r.chip.Sector(0)
	if savesIn(r.chip.Sector(1)) > savesIn(record) {
		record = r.chip.Sector(1)
	}
	if r.saves = savesIn(record); r.saves == 0 {
		return
	}
	r.strategy = int(get(record[strategyAt:]) % uint32(len(mouse.StrategyNames)))
	for n := 0; n < numbers; n++ {
		*bitsOf(r.number(n)) = get(record[weightsAt+4*n:])
	}
	width, height := int(get(record[widthAt:])), int(get(record[heightAt:]))
	if width > r.memory.Side || height > r.memory.Side {
		r.console.line("the saved maze is too large for this build, and the next save will replace it")
		return
	}
	r.resize(width, height)
	for i, cell := range record[cellsAt:][:width*height] {
		at := r.known.Cell(i)
		r.known.SetWall(at, maze.North, maze.Wall(cell&3))
		r.known.SetWall(at, maze.East, maze.Wall(cell>>2&3))
		r.known.SetGoal(at, cell&goalBit != 0)
	}
	r.searched = get(record[searchedAt:]) != 0
}
