// Release builds clew's archives, for Linux, macOS and Windows on amd64 and arm64, with their checksums. From the project's root:
//
//	go run ./release [-o dist]
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"debug/buildinfo"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"
	"time"
)

func main() {
	folder := flag.String("o", "dist", "the `folder` to write")
	flag.Parse()
	if err := release(*folder); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(2)
	}
}

func release(folder string) error {
	work, err := os.MkdirTemp("", "clew-release-")
	if err = cmp.Or(err, os.MkdirAll(folder, 0o777)); err != nil {
		return err
	}
	defer os.RemoveAll(work)
	var sums strings.Builder
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, processor := range []string{"amd64", "arm64"} {
			name, archive, err := target{system, processor}.archive(work)
			if err = cmp.Or(err, os.WriteFile(filepath.Join(folder, name), archive, 0o666)); err != nil {
				return err
			}
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
			fmt.Println(filepath.Join(folder, name))
		}
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), []byte(sums.String()), 0o666)
}

type target struct{ system, processor string }

func (t target) goCommand(arguments ...string) (string, error) {
	cmd := exec.Command("go", arguments...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.system, "GOARCH="+t.processor), os.Stderr
	output, err := cmd.Output()
	return string(output), err
}

// archive is the same each time that it is made from one commit.
func (t target) archive(work string) (name string, _ []byte, err error) {
	program := "clew"
	if t.system == "windows" {
		program += ".exe"
	}
	built := filepath.Join(work, program)
	if _, err := t.goCommand("build", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w", "-o", built, "./cmd/clew"); err != nil {
		return "", nil, err
	}
	info, err := buildinfo.ReadFile(built)
	if err != nil {
		return "", nil, err
	}
	name = fmt.Sprintf("clew-%s-%s-%s", strings.Trim(info.Main.Version, "()"), t.system, t.processor)
	sources, err := t.contents()
	if err != nil {
		return "", nil, err
	}
	sources[program] = built
	files := fstest.MapFS{}
	for inArchive, source := range sources {
		file := &fstest.MapFile{Mode: 0o644, ModTime: commitTime(info)}
		if file.Data, err = os.ReadFile(source); err != nil {
			return "", nil, err
		} else if inArchive == program {
			file.Mode = 0o755
		}
		files[name+"/"+inArchive] = file
		for parent := filepath.Dir(name + "/" + inArchive); parent != "."; parent = filepath.Dir(parent) {
			files[filepath.ToSlash(parent)] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: file.ModTime}
		}
	}
	var archive bytes.Buffer
	if t.system == "windows" {
		w := zip.NewWriter(&archive)
		err = cmp.Or(w.AddFS(files), w.Close())
		return name + ".zip", archive.Bytes(), err
	}
	compressor := gzip.NewWriter(&archive)
	w := tar.NewWriter(compressor)
	err = cmp.Or(w.AddFS(files), w.Close(), compressor.Close())
	return name + ".tar.gz", archive.Bytes(), err
}

func commitTime(info *buildinfo.BuildInfo) time.Time {
	for _, setting := range info.Settings {
		if when, err := time.Parse(time.RFC3339, setting.Value); err == nil && setting.Key == "vcs.time" {
			return when
		}
	}
	return time.Now()
}

// contents has the source of each file that goes beside the program: the manual, the examples, and the licences of all that is in it.
func (t target) contents() (map[string]string, error) {
	sources := map[string]string{"licences/page.txt": "internal/server/page/licences.txt"}
	for _, pattern := range []string{"*.md", "LICENSE", "docs/*", "examples/*.*", "examples/*/*.py", "examples/*/*/*.go"} {
		names, _ := filepath.Glob(pattern) // the pattern is valid
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return filepath.Base(name) == "examples.go" }) {
			sources[filepath.ToSlash(name)] = name
		}
	}
	modules, err := t.goCommand("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", "./cmd/clew")
	for line := range strings.Lines(modules) {
		module, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		names, _ := filepath.Glob(filepath.Join(folder, "LICEN[CS]E*")) // likewise
		for _, name := range names {
			if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
				sources["licences/"+module+"/"+filepath.Base(name)] = name
			}
		}
	}
	return sources, err
}
