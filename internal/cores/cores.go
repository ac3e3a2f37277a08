package cores

import "runtime"

// Count is how many goroutines can really run at once.
var Count = runtime.GOMAXPROCS(0)

// Builders is how many may build scenery beside the frames. Where cores allow, one is left to the frame thread and one to the driver.
func Builders() int { return max(2, Count-2) }

// MakeRoomForFrames lets Go run more threads than there are cores. Go knows nothing of a thread's priority:
// with every slot taken, the frame thread would queue for 10 ms or more after each wait for the display.
// With slots to spare the system chooses, and it prefers that thread.
func MakeRoomForFrames() {
	const spare = 2
	runtime.GOMAXPROCS(Count + spare)
}
