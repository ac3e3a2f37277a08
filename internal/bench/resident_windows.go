package bench

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// openHandles counts this process's open files, sockets and the like.
func openHandles() int {
	var count uint32
	windows.NewLazySystemDLL("kernel32.dll").NewProc("GetProcessHandleCount").Call(uintptr(windows.CurrentProcess()), uintptr(unsafe.Pointer(&count)))
	return int(count)
}

// residentMB is the memory that this process holds now, or 0 if that is unknown.
func residentMB() float64 {
	var counters struct { // PROCESS_MEMORY_COUNTERS
		size, pageFaults uint32
		_, workingSet    uintptr
		_                [6]uintptr
	}
	windows.NewLazySystemDLL("kernel32.dll").NewProc("K32GetProcessMemoryInfo").
		Call(uintptr(windows.CurrentProcess()), uintptr(unsafe.Pointer(&counters)), unsafe.Sizeof(counters))
	return float64(counters.workingSet) / 1e6
}
