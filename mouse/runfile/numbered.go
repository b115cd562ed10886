package runfile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/clew/internal/safefile"
)

// writeNumbered saves a value beside a maze, with a number one above the highest there.
func writeNumbered(ctx context.Context, mazeFile, infix, extension string, value any) (string, error) {
	folder, prefix := filepath.Dir(mazeFile), strings.TrimSuffix(filepath.Base(mazeFile), filepath.Ext(mazeFile))+infix
	entries, err := os.ReadDir(folder)
	if err != nil {
		return "", err
	}
	highest := 0
	for _, entry := range entries {
		if rest, ok := strings.CutPrefix(entry.Name(), prefix); ok {
			if number, err := strconv.ParseInt(strings.TrimSuffix(rest, extension), 10, 31); err == nil {
				highest = max(highest, int(number))
			}
		}
	}
	for number := highest + 1; ; number++ {
		name := filepath.Join(folder, prefix+strconv.Itoa(number)+extension)
		// Claiming the name first keeps two runs that save at once apart.
		claim, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return "", err
		}
		claim.Close()
		if err := safefile.WriteJSON(ctx, name, value); err != nil {
			os.Remove(name)
			return "", err
		}
		return name, nil
	}
}
