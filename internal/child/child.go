// Package child runs a user's program within limits, and leaves no process behind.
package child

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"
	"unicode"
)

// A Program is a command and the limits within which it runs.
type Program struct {
	// Command is split into words at spaces. Double quotes group, three in a row stand for one, and no shell is involved.
	Command string
	Dir     string
	// Timeout is the most that it may take; 0 stands for DefaultTimeout.
	Timeout time.Duration
	// Stderr, unless nil, gets a copy of its standard error.
	Stderr io.Writer
}

// The limits of every program.
const (
	DefaultTimeout = time.Minute
	MaxLine        = 1 << 16
)

// Limit is the most that the program may take.
func (p Program) Limit() time.Duration { return cmp.Or(p.Timeout, DefaultTimeout) }

// Patience is the longest that it may be silent.
func (p Program) Patience() time.Duration { return p.Limit() / 6 }

// The reasons for which a program is stopped.
var (
	ErrTimeout  = errors.New("it ran out of time")
	ErrSilent   = errors.New("it fell silent")
	ErrLongLine = errors.New("it wrote a line that never ended")
)

const (
	stderrKept = 2000
	// grace is how long a program that has closed its output, or whose helpers hold it open, may take to go.
	grace = time.Second
)

// A Process is a running program, with which lines are exchanged.
type Process struct {
	cmd           *exec.Cmd
	stdin, stdout *os.File
	lines         *bufio.Reader
	replies       *bufio.Writer
	stderr        tail

	heard    atomic.Int64 // lines
	patience atomic.Int64
	stop     context.CancelCauseFunc
	ended    chan struct{}
	err      error // why it ended; set before ended is closed
}

// Split gives the words of a command.
func Split(command string) (words []string) {
	var word strings.Builder
	quoted := false
	for rest := command + " "; rest != ""; rest = rest[1:] {
		switch c := rest[0]; {
		case strings.HasPrefix(rest, `"""`):
			word.WriteByte('"')
			rest = rest[2:]
		case c == '"':
			quoted = !quoted
		case c > ' ' || quoted && len(rest) > 1:
			word.WriteByte(c)
		case word.Len() > 0:
			words = append(words, word.String())
			word.Reset()
		}
	}
	return words
}

// Start starts the program. The caller must call Stop or Wait.
func (p Program) Start(ctx context.Context) (_ *Process, err error) {
	words := Split(p.Command)
	if words == nil {
		return nil, errors.New("the command is empty")
	}
	proc := &Process{cmd: exec.Command(words[0], words[1:]...), ended: make(chan struct{})}
	proc.cmd.Dir, proc.cmd.Stderr, proc.cmd.WaitDelay = p.Dir, &proc.stderr, grace/10
	if p.Stderr != nil {
		proc.cmd.Stderr = io.MultiWriter(&proc.stderr, p.Stderr)
	}
	isolate(proc.cmd)
	// The pipes are our own, since exec's are closed when the program exits, with its last lines unread.
	theirIn, stdin, errIn := os.Pipe()
	stdout, theirOut, errOut := os.Pipe()
	defer theirIn.Close()
	defer theirOut.Close()
	proc.cmd.Stdin, proc.cmd.Stdout, proc.stdin, proc.stdout = theirIn, theirOut, stdin, stdout
	if err = errors.Join(errIn, errOut); err == nil {
		err = proc.cmd.Start()
	}
	if err != nil {
		proc.closePipes()
		return nil, err
	}
	proc.lines, proc.replies = bufio.NewReaderSize(stdout, MaxLine), bufio.NewWriter(stdin)
	proc.SetPatience(p.Patience())
	ctx, proc.stop = context.WithCancelCause(ctx)
	go proc.watch(ctx, p.Limit())
	return proc, nil
}

// watch waits for the program to exit or to pass a limit, and then ends all that it started.
func (p *Process) watch(ctx context.Context, timeout time.Duration) {
	exited := make(chan error, 1)
	go func() { exited <- p.cmd.Wait() }()
	ticker := time.NewTicker(50 * time.Millisecond)
	defer ticker.Stop()
	began := time.Now()
	for heard, lastHeard := int64(0), began; ; {
		select {
		case p.err = <-exited:
			if errors.Is(p.err, exec.ErrWaitDelay) {
				p.err = nil // a helper held its standard error open
			}
			killAll(p.cmd.Process)
			close(p.ended)
			select {
			case <-ctx.Done():
			case <-time.After(grace):
			}
			p.closePipes()
			return
		case <-ctx.Done():
			killAll(p.cmd.Process)
			<-exited
			p.err = context.Cause(ctx)
			close(p.ended)
			p.closePipes()
			return
		case now := <-ticker.C:
			if count := p.heard.Load(); count != heard {
				heard, lastHeard = count, now
			}
			if now.Sub(began) > timeout {
				p.stop(ErrTimeout)
			} else if now.Sub(lastHeard) > time.Duration(p.patience.Load()) {
				p.stop(ErrSilent)
			}
		}
	}
}

func (p *Process) closePipes() {
	p.stdin.Close()
	p.stdout.Close()
}

// SetPatience changes how long the program may be silent.
func (p *Process) SetPatience(patience time.Duration) { p.patience.Store(int64(patience)) }

// ReadLine returns the next whole line, which is good until the next call, or false when there will be no more.
func (p *Process) ReadLine() ([]byte, bool) {
	if waiting, _ := p.lines.Peek(p.lines.Buffered()); bytes.IndexByte(waiting, '\n') < 0 {
		_ = p.replies.Flush() // a program that has stopped reading is judged by how it ends
	}
	line, err := p.lines.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		p.stop(ErrLongLine)
	}
	if err != nil {
		return nil, false
	}
	p.heard.Add(1)
	return bytes.TrimRight(line, "\r\n"), true
}

// WriteLine sends a line, at the latest when the next is awaited.
func (p *Process) WriteLine(line string) {
	_, _ = p.replies.WriteString(line)
	_ = p.replies.WriteByte('\n')
}

// CloseInput sends what is left, and the end of the input.
func (p *Process) CloseInput() {
	_ = p.replies.Flush()
	p.stdin.Close()
}

// Wait returns nil if the program exits with status 0, and else why it ended.
func (p *Process) Wait() error {
	<-p.ended
	p.stop(nil)
	return p.err
}

// Stop ends the program.
func (p *Process) Stop() {
	p.stop(nil)
	<-p.ended
}

// Stderr returns the end of what the program wrote there, safe to print. Call it after Wait or Stop.
func (p *Process) Stderr() string {
	text := p.stderr.kept
	if len(text) > stderrKept {
		text = text[len(text)-stderrKept:]
		text = text[bytes.IndexByte(text[:stderrKept/2], '\n')+1:]
	}
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) && c != '\n' && c != '\t' {
			return -1
		}
		return c
	}, strings.TrimSpace(string(text)))
}

// Describe says in words why Start or Wait failed.
func Describe(err error) string {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return fmt.Sprintf("it ended with %v", exit)
	}
	return strings.TrimPrefix(strings.TrimPrefix(err.Error(), "exec: "), "fork/exec ")
}

// A tail keeps the end of what is written to it.
type tail struct{ kept []byte }

func (t *tail) Write(p []byte) (int, error) {
	if t.kept = append(t.kept, p...); len(t.kept) > 4*stderrKept {
		t.kept = t.kept[:copy(t.kept, t.kept[len(t.kept)-2*stderrKept:])]
	}
	return len(p), nil
}
