package cli

import (
	"fmt"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is what Go stamped on the binary: a tag, or a commit and its time.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print clew's version",
		Args:  arguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			about := map[string]string{"version": version(), "go": runtime.Version(), "system": runtime.GOOS + "/" + runtime.GOARCH}
			return answer(cmd, about, true, func(w io.Writer) { fmt.Fprintf(w, "clew %s, %s, %s\n", about["version"], about["go"], about["system"]) })
		},
	}
}
