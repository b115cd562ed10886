package pico

import "example.com/clew/mouse/drive"

// The four pins of the encoders have their events in one word.
const (
	encoderWord  = drive.EncoderPin / 8 * 4
	encoderEdges = bothEdges * 0x1111 << (drive.EncoderPin % 8 * 4)
)

// Edge is the encoders' interrupt. Going forward, a wheel's two pins count 0, 1, 3, 2.
func Edge() {
	store(pinEvents+encoderWord, encoderEdges)
	pins := load(pinsIn) >> drive.EncoderPin
	for wheel := range pico.counts {
		gray := pins >> (2 * wheel) & 3
		phase := gray ^ gray>>1
		switch (phase - pico.phases[wheel]) & 3 {
		case 1:
			pico.counts[wheel]++
		case 3:
			pico.counts[wheel]--
		}
		pico.phases[wheel] = phase
	}
}
