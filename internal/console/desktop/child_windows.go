package desktop

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

func startLowPriority(command *exec.Cmd) error {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.IDLE_PRIORITY_CLASS | windows.CREATE_NO_WINDOW}
	return command.Start()
}
