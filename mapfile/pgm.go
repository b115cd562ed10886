package mapfile

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
)

// A pgmReader reads a Netpbm grey map, binary (P5) or plain (P2).
type pgmReader struct {
	*bufio.Reader
	plain                  bool
	width, height, maximum int
}

func readPGMHeader(r io.Reader) (*pgmReader, error) {
	p := &pgmReader{Reader: bufio.NewReader(r)}
	var magic [2]byte
	if _, err := io.ReadFull(p, magic[:]); err != nil {
		return nil, err
	}
	p.plain = magic[1] == '2'
	for _, field := range []*int{&p.width, &p.height, &p.maximum} {
		var err error
		if *field, err = p.number(); err != nil {
			return nil, err
		}
	}
	if p.maximum < 1 || p.maximum > 65535 {
		return nil, fmt.Errorf("the greatest grey is %d, and must be from 1 to 65535", p.maximum)
	}
	return p, nil
}

// number reads past spaces and comments, a number, and the one space after it.
func (p *pgmReader) number() (value int, err error) {
	for digits := 0; ; {
		c, err := p.ReadByte()
		for inComment := c == '#'; inComment && err == nil && c != '\n' && c != '\r'; {
			c, err = p.ReadByte()
		}
		switch isSpace := c == ' ' || c >= '\t' && c <= '\r'; {
		case digits > 0 && (isSpace || errors.Is(err, io.EOF)):
			return value, nil
		case err != nil:
			return 0, err
		case c >= '0' && c <= '9':
			value, digits = min(value, 1e8)*10+int(c-'0'), digits+1
		case !isSpace:
			return 0, fmt.Errorf("expected a number, and found %q", c)
		}
	}
}

func (p *pgmReader) sample() (int, error) {
	if p.plain {
		return p.number()
	}
	first, err := p.ReadByte()
	if p.maximum <= 255 || err != nil {
		return int(first), err
	}
	second, err := p.ReadByte()
	return int(first)<<8 | int(second), err
}

func decodePGMConfig(r io.Reader) (image.Config, error) {
	p, err := readPGMHeader(r)
	if err != nil {
		return image.Config{}, err
	}
	return image.Config{ColorModel: color.GrayModel, Width: p.width, Height: p.height}, nil
}

func decodePGM(r io.Reader) (image.Image, error) {
	p, err := readPGMHeader(r)
	if err != nil {
		return nil, err
	}
	picture := image.NewGray(image.Rect(0, 0, p.width, p.height))
	if !p.plain && p.maximum == 255 {
		if _, err = io.ReadFull(p, picture.Pix); err != nil {
			return nil, err
		}
		// A header that ends in CRLF leaves the LF before the pixels, and so the last pixel unread.
		if rest, _ := p.Peek(2); len(rest) == 1 && rest[0] != '\n' && picture.Pix[0] == '\n' {
			picture.Pix = append(picture.Pix[1:], rest[0])
		}
		return picture, nil
	}
	for i := range picture.Pix {
		grey, err := p.sample()
		if err != nil {
			return nil, err
		}
		if grey > p.maximum {
			return nil, fmt.Errorf("pixel %d,%d is %d, and the header's greatest grey is %d", i%p.width, i/p.width, grey, p.maximum)
		}
		picture.Pix[i] = uint8(grey * 255 / p.maximum)
	}
	return picture, nil
}

func encodePGM(w io.Writer, picture *image.Gray) error {
	if _, err := fmt.Fprintf(w, "P5\n%d %d\n255\n", picture.Rect.Dx(), picture.Rect.Dy()); err != nil {
		return err
	}
	_, err := w.Write(picture.Pix)
	return err
}
