package pico

import "unsafe"

const (
	flashWindow = 0x10000000
	sectorBytes = 4096
	// The last two sectors of the Pico's 2 MB. Loading a new program leaves them alone.
	firstSector = 2<<20 - 2*sectorBytes
)

func (b *board) Sector(number int) []byte {
	address := uintptr(flashWindow + firstSector + number*sectorBytes)
	return (*(**[sectorBytes]byte)(unsafe.Pointer(&address)))[:]
}

// A burner is all that is needed while the flash cannot be read.
type burner struct {
	connect, leaveXIP, erase, program, flushCache uint32
	// The second-stage loader sets the flash up for running from again.
	loader [64]uint32
}

var burn burner

func addressOf(p unsafe.Pointer) uint32 { return uint32(uintptr(p)) }

// romFunction finds one of the boot ROM's by its two letters.
func romFunction(first, second uint32) uint32 {
	table, lookUp := load(0x14)&0xffff, load(0x18)&0xffff
	return call(table, first|second<<8, 0, 0, lookUp)
}

func (b *board) Rewrite(number int, pages []byte) {
	burn.connect, burn.leaveXIP, burn.flushCache = romFunction('I', 'F'), romFunction('E', 'X'), romFunction('F', 'C')
	burn.erase, burn.program = romFunction('R', 'E'), romFunction('R', 'P')
	for i := range burn.loader {
		burn.loader[i] = load(register(flashWindow + 4*i))
	}
	feedWatchdog()
	maskInterrupts(1)
	rewriteFromRAM(uint32(firstSector+number*sectorBytes), addressOf(unsafe.Pointer(&pages[0])), uint32(len(pages)), addressOf(unsafe.Pointer(&burn.loader)))
	maskInterrupts(0)
}

// rewriteFromRAM is put there by the linker script, and may call nothing but call.
//
//go:noinline
func rewriteFromRAM(offset, data, length, loader uint32) {
	const blockBytes, blockErase, thumb = 1 << 16, 0xd8, 1
	call(0, 0, 0, 0, burn.connect)
	call(0, 0, 0, 0, burn.leaveXIP)
	call(offset, sectorBytes, blockBytes, blockErase, burn.erase)
	call(offset, data, length, 0, burn.program)
	call(0, 0, 0, 0, burn.flushCache)
	call(0, 0, 0, 0, loader|thumb)
}
