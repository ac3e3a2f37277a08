package desktop

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// pumpEvery is the longest wait for an event, in seconds. Gamepads send none.
const pumpEvery = 1.0 / 120

var (
	jobs    = make(chan func())
	claimed atomic.Bool // some thread serves jobs
	windows []*Window   // the open ones; the event thread's own
)

// Only in init is the main goroutine sure to be on the main thread.
func init() { runtime.LockOSThread() }

// Main gives the main thread to GLFW, and runs run on another goroutine.
// It returns when run does.
func Main(run func()) {
	claimed.Store(true)
	done := make(chan struct{})
	go func() {
		defer close(done)
		run()
	}()
	serve(done)
}

// Do runs job on the event thread, and waits for it. Without Main, as in a
// test, a thread is set aside for the purpose.
func Do(job func()) {
	if claimed.CompareAndSwap(false, true) {
		go func() {
			runtime.LockOSThread()
			serve(nil)
		}()
	}
	done := make(chan struct{})
	jobs <- func() {
		defer close(done)
		job()
	}
	<-done
}

// serve sleeps until there is a job, unless there is a window to pump.
func serve(done <-chan struct{}) {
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
		glfw.WaitEventsTimeout(pumpEvery)
		for _, window := range windows {
			window.pumped()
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

// start initialises GLFW, on the event thread. It is never terminated, since
// runtimes and drivers keep hold of its connection to the screen.
var start = sync.OnceValue(func() error {
	// go-gl/glfw logs a failure to reach the screen, and panics at the next call.
	if !hasScreen() {
		return errors.New("there is no screen to open a window on; run Pedal from a desktop")
	}
	return glfw.Init()
})
