package desktop

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// pollInterval is the longest wait for an event, in seconds. Gamepads send none, and must be polled.
const pollInterval = 1.0 / 120

var (
	jobs    = make(chan func())
	started atomic.Bool // the event loop is running
	windows []*Window   // the open ones; event thread only
)

// Only in init is the main goroutine sure to be on the main thread.
func init() { runtime.LockOSThread() }

// Main gives the main thread to GLFW, and runs run on another goroutine.
// It returns when run does.
func Main(run func()) {
	started.Store(true)
	done := make(chan struct{})
	go func() {
		defer close(done)
		run()
	}()
	eventLoop(done)
}

// Do runs job on the event thread, and waits for it. Without Main, as in a
// test, the first call starts that thread.
func Do(job func()) {
	if started.CompareAndSwap(false, true) {
		go func() {
			runtime.LockOSThread()
			eventLoop(nil)
		}()
	}
	done := make(chan struct{})
	jobs <- func() {
		defer close(done)
		job()
	}
	<-done
}

// eventLoop runs jobs, and pumps events while any window is open.
func eventLoop(done <-chan struct{}) {
	for {
		if len(windows) == 0 {
			select {
			case job := <-jobs:
				job()
			case <-done:
				return
			}
			continue
		}
		glfw.WaitEventsTimeout(pollInterval)
		for _, window := range windows {
			window.afterEvents()
		}
		select {
		case job := <-jobs:
			job()
		case <-done:
			return
		default:
		}
	}
}

// initGLFW runs on the event thread. GLFW is never terminated, since
// runtimes and drivers keep hold of its connection to the screen.
var initGLFW = sync.OnceValue(func() error {
	// go-gl/glfw logs a failure to reach the screen, and panics at the next call.
	if !hasScreen() {
		return errors.New("there is no screen to open a window on; run Pedal from a desktop")
	}
	return glfw.Init()
})
