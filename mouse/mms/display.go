package mms

import (
	"strings"

	"example.com/clew/maze"
)

// A Mark is a command that draws on the maze, and changes nothing else.
type Mark struct {
	Command string
	Cell    maze.Cell
	// Value is a wall's side (n, e, s or w), a colour's letter, or the text.
	Value string
}

// markValues has, for each command that names a cell, the letters that may follow it.
var markValues = map[string]string{
	"setWall": "nesw", "clearWall": "nesw", "setColor": "kbacgorwyBCAGRYOV", "clearColor": "", "clearText": "", "setText": "",
}

func parseMark(line string) (mark Mark, valid bool) {
	command, rest, _ := strings.Cut(line, " ")
	letters, namesCell := markValues[command]
	if !namesCell {
		return Mark{Command: command}, (command == "clearAllColor" || command == "clearAllText") && strings.Trim(rest, " ") == ""
	}
	word := func() (word string) {
		if command != "setText" { // whose text is all that follows the third space
			rest = strings.TrimLeft(rest, " ")
		}
		word, rest, _ = strings.Cut(rest, " ")
		return word
	}
	x, validX := parseInt(word())
	y, validY := parseInt(word())
	mark, valid = Mark{command, maze.Cell{X: x, Y: y}, rest}, validX && validY
	if command != "setText" {
		mark.Value = strings.Trim(rest, " ")
		valid = valid && len(mark.Value) == min(len(letters), 1) && strings.Contains(letters, mark.Value)
	}
	return mark, valid
}
