package mapfile

import (
	"fmt"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/bmp"

	"example.com/clew/grid"
)

func readPicture(r io.Reader, threshold float64) (*Map, error) {
	if !(threshold >= 0 && threshold <= 1) {
		return nil, fmt.Errorf("a threshold is from 0 to 1, not %v", threshold)
	}
	s, err := readShades(r)
	if err != nil {
		return nil, err
	}
	for i, alpha := range s.alpha { // a drawing on a clear ground is seen as on white paper
		s.grey[i] = uint8(255 - (255-int(s.grey[i]))*int(alpha)/255)
	}
	s.alpha = nil
	counts := s.histogram()
	keepUnknown := threshold == 0 && savedByROS(counts)
	if threshold == 0 {
		threshold = splittingGrey(counts) / 255
	}
	g, err := s.toGrid(func(grey uint8) grid.Cell {
		switch {
		case keepUnknown && grey == savedUnknown:
			return grid.Unknown
		case float64(grey)/255 > threshold:
			return grid.Free
		default:
			return grid.Blocked
		}
	})
	return &Map{Grid: g}, err
}

// splittingGrey best parts a picture's dark pixels from its light ones, or is mid-grey if they barely differ.
//
// Otsu, A threshold selection method from gray-level histograms, 1979.
func splittingGrey(counts [256]int) float64 {
	const leastContrast = 48
	var pixels, sum float64
	for grey, count := range counts {
		pixels, sum = pixels+float64(count), sum+float64(grey*count)
	}
	split, best := 127.5, 0.0
	var dark, darkSum float64
	for grey, count := range counts {
		dark, darkSum = dark+float64(count), darkSum+float64(grey*count)
		if dark == 0 || dark == pixels {
			continue
		}
		contrast := (sum-darkSum)/(pixels-dark) - darkSum/dark
		if spread := dark * (pixels - dark) * contrast * contrast; spread > best && contrast >= leastContrast {
			split, best = float64(grey)+0.5, spread
		}
	}
	return split
}

func savedGrey(c grid.Cell) uint8 {
	switch c {
	case grid.Blocked:
		return savedBlocked
	case grid.Unknown:
		return savedUnknown
	default:
		return savedFree
	}
}

func isJPEG(name string) bool { return extension(name) == ".jpg" || extension(name) == ".jpeg" }

// writePicture writes a pixel for each cell, in the kind of picture that the name's extension asks for, else PNG.
func writePicture(w io.Writer, name string, g *grid.Grid) error {
	switch {
	case isJPEG(name): // it blurs the exact grey that means unknown
		return jpeg.Encode(w, paint(g, func(c grid.Cell) uint8 {
			if c.Passable() {
				return 255
			}
			return 0
		}), &jpeg.Options{Quality: 100})
	case extension(name) == ".pgm":
		return encodePGM(w, paint(g, savedGrey))
	case extension(name) == ".bmp":
		return bmp.Encode(w, paint(g, savedGrey))
	default:
		return png.Encode(w, paint(g, savedGrey))
	}
}
