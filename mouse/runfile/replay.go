package runfile

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/clew/mapfile"
	"example.com/clew/maze"
	"example.com/clew/mouse"
	"example.com/clew/mouse/sim"
)

// A Recording is a .plan or a .soluct that has been read.
type Recording struct {
	// MapFile is the name of the maze that it was run in.
	MapFile string

	name string
	file savedRun
}

type savedRun struct {
	header
	Start, Entrance *mapfile.RP2040Pose
	Path            []mapfile.RP2040Cell
	Attempt         []step
}

// Read returns the script that replays a .plan or a .soluct in its maze.
func Read(name string, world *maze.Maze) (*sim.Script, error) {
	recording := &Recording{name: name}
	if err := mapfile.ReadJSONFile(name, &recording.file); err != nil {
		return nil, err
	}
	return recording.Script(world)
}

// Decode reads a .plan or a .soluct, whose name is only for messages.
func Decode(name string, r io.Reader) (*Recording, error) {
	var file savedRun
	if err := mapfile.ReadJSON(r, &file); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &Recording{file.MapFile, name, file}, nil
}

// Script returns the strategy that replays the run in its maze.
func (r *Recording) Script(world *maze.Maze) (*sim.Script, error) {
	file := r.file
	refuse := func(format string, args ...any) (*sim.Script, error) {
		return nil, &mapfile.Error{File: r.name, Err: fmt.Errorf(format, args...)}
	}
	start := file.Start
	if start == nil {
		start = file.Entrance
	}
	switch {
	case start == nil || file.Path == nil && file.Attempt == nil:
		return refuse("not a saved run: it has no path and no attempt")
	case file.Width != world.Width() || file.Height != world.Height() || start.Cell(file.Height) != world.Start || maze.Heading(start.Heading) != world.Heading:
		return refuse("the run is of another maze: the size or the start differs")
	case len(file.Path) > 0 && file.Path[0] != start.RP2040Cell:
		return refuse("the path does not begin at the entrance")
	}
	var route []maze.Cell
	for _, c := range file.Path {
		route = append(route, c.Cell(file.Height))
	}
	script, err := sim.Follow(route, world.Heading)
	if err != nil {
		return refuse("%w", err)
	}
	heading := world.Heading
	for i, s := range file.Attempt {
		action := slices.IndexFunc(actionNames, func(name string) bool { return strings.EqualFold(name, s.Action) })
		if action < 0 {
			return refuse("attempt[%d]: the action %.30q is not Forward, Left, Right or Back", i, s.Action)
		}
		// The original turns right after a collision, and shows that only in the next step's heading.
		if turn := (mouse.Pose{Heading: heading}).Go(maze.Heading(s.Heading)); turn != mouse.Forward {
			script.Actions = append(script.Actions, turn)
		}
		script.Actions, heading = append(script.Actions, mouse.Action(action)), maze.Heading(s.Heading).Turned(maze.Heading(action))
	}
	return script, nil
}
