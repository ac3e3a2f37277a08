package bench

import (
	"fmt"
	"os"
)

// openHandles counts this process's open files, sockets and the like.
func openHandles() int {
	open, _ := os.ReadDir("/proc/self/fd")
	return len(open)
}

// residentMB is the memory that this process holds now, or 0 if that is unknown.
func residentMB() float64 {
	var size, resident int
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		fmt.Sscan(string(statm), &size, &resident)
	}
	return float64(resident*os.Getpagesize()) / 1e6
}
