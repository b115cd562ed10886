// Package examples holds the maps that come with clew, so that the binary can open them anywhere.
package examples

import "embed"

// Maps has each map, and the pictures that they name.
//
//go:embed *.txt *.clew *.png
var Maps embed.FS
