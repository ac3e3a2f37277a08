package desktop

import (
	"os/exec"
	"syscall"
)

// Browse opens an address in the user's browser.
func Browse(address string) error {
	opener := exec.Command("xdg-open", address)
	opener.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // Ctrl+C must not close their other tabs
	if err := opener.Start(); err != nil {
		return err
	}
	go opener.Wait()
	return nil
}
