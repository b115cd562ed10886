// Clew finds paths on grid maps. Run it with --help for its commands.
package main

import (
	"os"

	"example.com/clew/internal/cli"
)

func main() { os.Exit(cli.Main()) }
