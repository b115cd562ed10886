//go:build unix && !linux

package child

import (
	"os/exec"
	"syscall"
)

// isolate gives the program a process group, which whatever it starts will share.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }
