package physics

import (
	"math"
	"math/rand/v2"

	"example.com/clew/maze"
)

// A Point is in millimetres from the middle of the cell (0,0), with x growing east and y north.
type Point struct{ X, Y float64 }

// A course is a maze built of walls and posts. It is a grid of blocks whose columns and rows are by turns
// as thin as a wall and as wide as the room between two, and each block is empty or solid.
type course struct {
	columns, rows int
	cell, wall    float64
	// shine is how well each block reflects, about 1; or 0 if it is empty.
	shine []float64
}

func newCourse(m *maze.Maze, cell, wall, unevenness float64, random *rand.Rand) *course {
	c := &course{columns: 2*m.Width() + 1, rows: 2*m.Height() + 1, cell: cell, wall: wall}
	c.shine = make([]float64, c.columns*c.rows)
	for i := range c.shine {
		column, row := i%c.columns, i/c.columns
		solid := column%2 == 0 || row%2 == 0
		if at := (maze.Cell{X: column / 2, Y: row / 2}); m.Contains(at) && column%2 != row%2 {
			solid = !m.CanGo(at, [...]maze.Heading{maze.West, maze.South}[column%2])
		}
		if solid {
			c.shine[i] = max(0.1, 1+unevenness*random.NormFloat64())
		}
	}
	return c
}

// edge is where a column or a row of blocks begins.
func (c *course) edge(block int) float64 {
	return (float64(block>>1)-0.5)*c.cell + (float64(block&1)-0.5)*c.wall
}

func (c *course) blockAt(x float64) int {
	block := 2 * int(math.Floor((x+(c.cell+c.wall)/2)/c.cell))
	if x >= c.edge(block+1) {
		block++
	}
	return block
}

func (c *course) shineOf(column, row int) float64 {
	if uint(column) >= uint(c.columns) || uint(row) >= uint(c.rows) {
		return 0
	}
	return c.shine[row*c.columns+column]
}

// cast follows a ray. It returns how far it went, and how much of its light the surface there sends back: less, the more slanted it is.
func (c *course) cast(from, ray Point, reach float64) (distance, reflected float64) {
	column, row := c.blockAt(from.X), c.blockAt(from.Y)
	crossing := func(block int, from, speed float64) (float64, int) {
		if speed >= 0 {
			return (c.edge(block+1) - from) / math.Abs(speed), 1
		}
		return (c.edge(block) - from) / speed, -1
	}
	for square := 1.0; distance < reach; {
		if shine := c.shineOf(column, row); shine > 0 {
			return distance, shine * square
		}
		toColumn, across := crossing(column, from.X, ray.X)
		if toRow, up := crossing(row, from.Y, ray.Y); toColumn < toRow {
			distance, square, column = toColumn, math.Abs(ray.X), column+across
		} else {
			distance, square, row = toRow, math.Abs(ray.Y), row+up
		}
	}
	return reach, 0
}

// room is the distance to the nearest wall or post, or half a cell if that is less.
func (c *course) room(p Point) float64 {
	nearest := c.cell * c.cell / 4
	middleColumn, middleRow := c.blockAt(p.X+c.wall/2)|1, c.blockAt(p.Y+c.wall/2)|1
	for row := middleRow - 2; row <= middleRow+1; row++ {
		for column := middleColumn - 2; column <= middleColumn+1; column++ {
			if c.shineOf(column, row) > 0 {
				dx, dy := max(c.edge(column)-p.X, p.X-c.edge(column+1), 0), max(c.edge(row)-p.Y, p.Y-c.edge(row+1), 0)
				nearest = min(nearest, dx*dx+dy*dy)
			}
		}
	}
	return math.Sqrt(nearest)
}
