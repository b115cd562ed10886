//go:build unix

package child

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate gives the program a process group, which whatever it starts will share.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killAll(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // the group may be empty by now
	_ = leader.Kill()                              // or it may have left
}
