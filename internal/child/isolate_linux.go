package child

import (
	"os/exec"
	"syscall"
)

// isolate gives the program a process group, which whatever it starts will share, and ends it even if clew is killed.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
