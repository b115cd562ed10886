package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/clew/internal/job"
	"example.com/clew/internal/safefile"
	"example.com/clew/mapfile"
	"example.com/clew/render"
	"example.com/clew/search"
)

func pathCommand() *cobra.Command {
	var (
		source  mapFlags
		request job.PathRequest
		outputs []string
	)
	cmd := &cobra.Command{
		Use:   "path MAP",
		Short: "Find the best path on a map",
		Example: `  clew path examples/ford.txt
  clew path arena.map --from 1,11 --to 40,30 --algorithm astar --out path.png
  clew path office.yaml --from=-1.5,2.25m --to 4,0m --radius 0.2m --out path.csv`,
		Args: arguments,
	}
	cmd.Flags().StringVar(&request.From, "from", "", "the start, as `X,Y` in cells or X,Ym in metres (default: the map's)")
	cmd.Flags().StringArrayVar(&request.To, "to", nil, "the goal, as `X,Y`; repeat it to go to the nearest of several (default: the map's)")
	cmd.Flags().StringArrayVar(&request.Blockers, "block", nil, "treat the cell `X,Y` as a wall; may be repeated")
	cmd.Flags().StringVar(&request.MaxCost, "max-cost", "", "rule out paths that `cost` more")
	cmd.Flags().BoolVar(&request.Closest, "closest", false, "if the goal cannot be reached, go as near as possible")
	cmd.Flags().StringArrayVarP(&outputs, "out", "o", nil, "write a `file`: a .png or .svg picture, or a .csv of x, y and yaw; may be repeated")
	addMethodFlags(cmd, &request.Method)
	addTravellerFlags(cmd, &request.Traveller)
	source.add(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m, err := source.read(cmd, args[0])
		if err != nil {
			return err
		}
		for _, name := range outputs {
			if _, err := render.WriterFor(name); err != nil && !hasExtension(name, ".csv") {
				return fmt.Errorf("--out %s: the name must end in .png, .svg or .csv", name)
			}
			if err := job.CheckNotSource(name, m); err != nil {
				return err
			}
		}
		result, err := await(cmd.Context(), "searching", func() (*job.PathResult, error) { return request.Run(cmd.Context(), m) })
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		for _, name := range outputs {
			if err := writeFile(cmd, name, func(w io.Writer) error { return writePath(w, name, m, result) }); err != nil {
				return err
			}
		}
		return answer(cmd, result, result.Found, func(w io.Writer) {
			drawn := drawIfSmall(w, m.Grid, result.Route)
			printPath(w, result)
			if !drawn && outputs == nil {
				fmt.Fprintln(w, "The map is too large to print: --out path.png draws it.")
			}
		})
	}
	return cmd
}

func hasExtension(name, extension string) bool {
	return strings.EqualFold(filepath.Ext(name), extension)
}

func writeFile(cmd *cobra.Command, name string, write func(io.Writer) error) error {
	_, err := watch("writing", func(job.Progress) (any, error) { return nil, safefile.Write(cmd.Context(), name, write) })
	return err
}

func writePath(w io.Writer, name string, m *mapfile.Map, result *job.PathResult) error {
	if hasExtension(name, ".csv") {
		return result.WriteCSV(w, m)
	}
	write, err := render.WriterFor(name)
	if err != nil {
		return err
	}
	picture := render.Grid(m.Grid)
	picture.AddRoute(result.Route)
	return write(picture, w)
}

func printPath(w io.Writer, r *job.PathResult) {
	if !r.Found {
		fmt.Fprintf(w, "No path: %s.\n", r.Reason)
	}
	if len(r.Path) > 0 {
		title, guarantee := "Path", "not guaranteed optimal"
		if !r.Found {
			title = "Closest approach"
		}
		if r.Optimal || !r.Found {
			guarantee = "optimal"
		}
		fmt.Fprintf(w, "%s from %v to %v: cost %.3f, %s, %s.\n", title, r.From, r.Path[len(r.Path)-1], r.Cost, plural(len(r.Path)-1, "move"), guarantee)
		if metres := r.WaypointsMetres; metres != nil {
			first, last := metres[0], metres[len(metres)-1]
			fmt.Fprintf(w, "In the world: %.3f m, from %.3f,%.3fm to %.3f,%.3fm.\n", *r.LengthMetres, first[0], first[1], last[0], last[1])
		}
	}
	method := r.Algorithm.String()
	if r.Algorithm.Informed() {
		method += " with " + r.Heuristic.String()
	} else if r.Algorithm == search.Auto && r.Method != method {
		method += " (" + r.Method + ")"
	}
	fmt.Fprintf(w, "Search: %s, moves %v, %d expanded, %d reached.\n", method, r.Moves, r.Expanded, r.Reached)
}
