package display

import (
	"syscall"
	"time"
)

// sleep blocks this thread, as xrWaitFrame does, since Go's timers are up to a millisecond late.
func sleep(d time.Duration) {
	left := syscall.NsecToTimespec(int64(d))
	for syscall.Nanosleep(&left, &left) == syscall.EINTR {
	}
}
