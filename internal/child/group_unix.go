//go:build unix

package child

import (
	"os"
	"syscall"
)

func killAll(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // the group may be empty by now
	_ = leader.Kill()                              // or it may have left
}
