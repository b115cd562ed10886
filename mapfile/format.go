package mapfile

import (
	"fmt"
	"path/filepath"
	"strings"

	"example.com/clew/internal/names"
)

// A Format is a kind of map file.
type Format uint8

// The formats.
const (
	Detect   Format = iota // "auto": by content when reading, by extension when writing
	Clew                   // "clew": clew's own, which loses nothing
	Digits                 // "digits": X, 1 to 9, S and G
	MovingAI               // "movingai": the Moving AI benchmarks' .map
	ROS                    // "ros": a YAML file and its image
	Picture                // "picture": PNG, PGM, BMP or JPEG, light where free
	Cena                   // "cena": a 35×35 binary scene, for reading only

	Drawing // "drawing": a contest maze drawn with o---o or +---+
	Narrow  // "narrow": a maze drawn with +--+, with no marks
	Maz     // "maz": a 16×16 maze in 256 bytes
	Num     // "num": mms's list of cells and their walls
	RP2040  // "rp2040": the RP2040 maze simulator's JSON
)

var formatNames = names.Of[Format]("format", "auto", "clew", "digits", "movingai", "ros", "picture", "cena",
	"drawing", "narrow", "maz", "num", "rp2040")

// String gives the format's name.
func (f Format) String() string { return formatNames.Name(f) }

// MarshalText gives the format's name.
func (f Format) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads a format's name.
func (f *Format) UnmarshalText(text []byte) error { return formatNames.Parse(f, text) }

// IsMaze reports whether the format holds wall mazes.
func (f Format) IsMaze() bool { return f >= Drawing && f <= RP2040 }

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// formatFor chooses the format in which to write a file.
func formatFor(name string, isMaze bool) (Format, error) {
	switch extension(name) {
	case ".clew":
		return Clew, nil
	case ".txt":
		if isMaze {
			return Drawing, nil
		}
		return Digits, nil
	case ".maz":
		return Maz, nil
	case ".num":
		return Num, nil
	case ".maze", ".json":
		return RP2040, nil
	case ".map":
		return MovingAI, nil
	case ".yaml", ".yml":
		return ROS, nil
	case ".png", ".pgm", ".bmp", ".jpg", ".jpeg":
		return Picture, nil
	}
	return Detect, fmt.Errorf("%s: the extension names no format to write: use .clew, .txt, .map, .yaml, .png, .pgm, .bmp or .jpg, or for a maze .txt, .maz, .num or .maze", name)
}
