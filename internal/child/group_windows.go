package child

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// killAll ends a program that still runs, with its descendants. The id of one that has exited may be another's by now.
func killAll(leader *os.Process) {
	_ = leader.WithHandle(func(uintptr) {
		_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(leader.Pid)).Run()
	})
	_ = leader.Kill()
}
