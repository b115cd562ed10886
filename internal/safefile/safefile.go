// Package safefile writes files whole or not at all.
package safefile

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the named file with what write produces. If anything fails, or ctx ends, the old file stays.
// A file keeps its permissions, and a link to it stays a link.
func Write(ctx context.Context, name string, write func(io.Writer) error) error {
	err := replace(name, func(file *os.File) error {
		buffer := bufio.NewWriterSize(cancellable{ctx, file}, 1<<16)
		if err := write(buffer); err != nil {
			return err
		}
		return buffer.Flush()
	})
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // its name is the draft's
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return nil
}

// WriteJSON is Write for a value, as indented JSON.
func WriteJSON(ctx context.Context, name string, value any) error {
	return Write(ctx, name, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	})
}

func replace(name string, fill func(*os.File) error) error {
	old, err := os.Stat(name)
	exists := err == nil
	if exists {
		file, err := os.OpenFile(name, os.O_WRONLY, 0) // renaming alone would ignore write protection
		if err != nil {
			return err
		}
		defer file.Close()
		if !old.Mode().IsRegular() { // a pipe or a device cannot be replaced
			return fill(file)
		}
		file.Close()
		if name, err = filepath.EvalSymlinks(name); err != nil {
			return err
		}
	}
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(name), ".clew-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	if exists {
		_ = draft.Chmod(old.Mode().Perm()) // some file systems have no permissions to keep
	}
	if err := fill(draft); err != nil {
		return err
	}
	if err := errors.Join(draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), name)
}

type cancellable struct {
	ctx context.Context
	io.Writer
}

func (c cancellable) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Writer.Write(p)
}

// Same reports whether two names lead to one existing file.
func Same(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
