package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"example.com/clew/internal/job"
)

func convertCommand() *cobra.Command {
	var (
		source  mapFlags
		request job.ConvertRequest
	)
	cmd := &cobra.Command{
		Use:   "convert MAP OUTPUT",
		Short: "Save a map in another format",
		Long: `Save a map in the format that OUTPUT's extension names, and say what that format cannot hold:
.clew (loses nothing), .txt (digits), .map (Moving AI), .yaml (ROS), or .png, .pgm, .bmp or .jpg.
A maze may also be saved as .txt (a drawing), .maz, .num or .maze (JSON).`,
		Example: "  clew convert office.yaml office.clew --cell-size 0.2",
		Args:    arguments,
	}
	cmd.Flags().StringVar(&request.CellSize, "cell-size", "", "make the cells this many `metres` across; no wall is lost")
	cmd.Flags().StringVar(&request.Resolution, "resolution", "", "say how many `metres` across the map's cells are")
	addMarkFlags(cmd, &request.Marks)
	cmd.Flags().StringVar(&request.Background, "background", "", "name a `picture` to go behind the map")
	addSaveFlags(cmd, &request.Options)
	source.add(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m, err := source.read(cmd, args[0])
		if err != nil {
			return err
		}
		request.Output = args[1]
		saved, err := watch("writing", func(job.Progress) (*job.Saved, error) { return request.Run(cmd.Context(), m) })
		if err != nil {
			return err
		}
		warnOfLosses(cmd, saved)
		return answer(cmd, saved, true, func(w io.Writer) { printSaved(w, saved) })
	}
	return cmd
}

func warnOfLosses(cmd *cobra.Command, saved *job.Saved) {
	for _, loss := range saved.Losses {
		cmd.PrintErrf("clew: the %v format cannot hold %s\n", saved.Format, loss)
	}
}

func printSaved(w io.Writer, saved *job.Saved) {
	fmt.Fprintf(w, "Wrote %s (%v, %d×%d).\n", strings.Join(saved.Files, " and "), saved.Format, saved.Width, saved.Height)
}
