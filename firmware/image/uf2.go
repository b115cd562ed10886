package image

import (
	"debug/elf"
	"encoding/binary"
	"hash/crc32"
	"math/bits"
	"slices"
)

const (
	flashStart, ramStart = 0x10000000, 0x20000000
	pageBytes            = 256
)

// read lays a linked program out as it is in flash.
func read(program string) (*Image, error) {
	file, err := elf.Open(program)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	image := &Image{Symbols: map[string]uint32{}}
	for _, segment := range file.Progs {
		if segment.Vaddr >= ramStart {
			image.RAM = max(image.RAM, int(segment.Vaddr+segment.Memsz-ramStart))
		}
		if segment.Type != elf.PT_LOAD || segment.Filesz == 0 {
			continue
		}
		first, end := int(segment.Paddr-flashStart), int(segment.Paddr+segment.Filesz-flashStart)
		image.Flash = append(image.Flash, make([]byte, max(0, end-len(image.Flash)))...)
		if _, err := segment.ReadAt(image.Flash[first:end], 0); err != nil {
			return nil, err
		}
	}
	binary.LittleEndian.PutUint32(image.Flash[pageBytes-4:], loaderChecksum(image.Flash[:pageBytes-4]))
	symbols, err := file.Symbols()
	for _, s := range symbols {
		image.Symbols[s.Name] = uint32(s.Value)
	}
	return image, err
}

// loaderChecksum is the boot ROM's: the usual CRC-32, but with no bits reflected and none inverted at the end.
func loaderChecksum(loader []byte) uint32 {
	mirrored := make([]byte, len(loader))
	for i, b := range loader {
		mirrored[i] = bits.Reverse8(b)
	}
	return bits.Reverse32(^crc32.ChecksumIEEE(mirrored))
}

// UF2 returns the file to copy to a Pico: a block of 512 bytes for each page.
func (i *Image) UF2() (file []byte) {
	const firstMagic, secondMagic, lastMagic, hasFamily, rp2040 = 0x0a324655, 0x9e5d5157, 0x0ab16f30, 0x2000, 0xe48bff56
	pages := slices.Collect(slices.Chunk(i.Flash, pageBytes))
	for number, page := range pages {
		block := struct {
			Header [8]uint32
			Data   [476]byte
			End    uint32
		}{Header: [8]uint32{firstMagic, secondMagic, hasFamily, uint32(flashStart + number*pageBytes), pageBytes, uint32(number), uint32(len(pages)), rp2040}, End: lastMagic}
		copy(block.Data[:], page)
		file, _ = binary.Append(file, binary.LittleEndian, &block) // its size is fixed
	}
	return file
}
