package robot

// A console reads lines of words, and writes text and numbers.
type console struct {
	chip   Chip
	typed  [48]byte
	length int
	// rest is what has not been read of the last whole line.
	rest []byte
}

// hear takes what has arrived, and reports whether it completed a line. One that is too long is cut, and then is no command.
func (c *console) hear() bool {
	for {
		switch key, ok := c.chip.Receive(); {
		case !ok:
			return false
		case key == '\r' || key == '\n':
			if c.rest, c.length = c.typed[:c.length], 0; !c.atEnd() {
				return true
			}
		case key == '\b' || key == 0x7f:
			if c.length > 0 {
				c.length--
			}
		case c.length < len(c.typed):
			c.typed[c.length] = key
			c.length++
		default:
			c.typed[0] = '?'
		}
	}
}

func isGap(key byte) bool { return key <= ' ' || key == ',' }

func (c *console) atEnd() bool {
	for len(c.rest) > 0 && isGap(c.rest[0]) {
		c.rest = c.rest[1:]
	}
	return len(c.rest) == 0
}

// word reads the next word if it is this one, which is in lower case.
func (c *console) word(wanted string) bool {
	if c.atEnd() || len(c.rest) < len(wanted) || len(c.rest) > len(wanted) && !isGap(c.rest[len(wanted)]) {
		return false
	}
	for i := 0; i < len(wanted); i++ {
		if c.rest[i]|0x20 != wanted[i] {
			return false
		}
	}
	c.rest = c.rest[len(wanted):]
	return true
}

// lastWord is word for the end of a line.
func (c *console) lastWord(wanted string) bool {
	before := c.rest
	if c.word(wanted) && c.atEnd() {
		return true
	}
	c.rest = before
	return false
}

// number reads one of up to three digits, or else returns -1.
func (c *console) number() int {
	value, digits := 0, 0
	for c.atEnd(); len(c.rest) > 0 && c.rest[0]-'0' <= 9 && digits <= 3; c.rest = c.rest[1:] {
		value, digits = 10*value+int(c.rest[0]-'0'), digits+1
	}
	if digits == 0 || digits > 3 {
		return -1
	}
	return value
}

func (c *console) write(text string) {
	for i := 0; i < len(text); i++ {
		c.chip.Send(text[i])
	}
}

func (c *console) line(text string) {
	c.write(text)
	c.write("\r\n")
}

func (c *console) field(name, value string) {
	c.write(name)
	c.write(": ")
	c.line(value)
}

// count writes some text, and then a number.
func (c *console) count(before string, number int) {
	if c.write(before); number >= 10 {
		c.count("", number/10)
	}
	c.chip.Send('0' + byte(number%10))
}

// decimal is count with three decimals.
func (c *console) decimal(before string, number float32) {
	if c.write(before); number < 0 {
		c.write("-")
		number = -number
	}
	thousandths := int(number*1000 + 0.5)
	c.count("", thousandths/1000)
	c.count(".", thousandths/100%10)
	c.count("", thousandths/10%10)
	c.count("", thousandths%10)
}
