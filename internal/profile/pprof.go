package profile

import (
	"errors"
	"io"
	"runtime"
	"runtime/pprof"
	gotrace "runtime/trace"
	"strings"
)

// StartGo starts Go's own CPU profile and execution trace, each only if its file is named.
func StartGo(cpuFile, traceFile string) (stop func() error, err error) {
	stop = func() error { return nil }
	for _, tool := range []struct {
		path  string
		start func(io.Writer) error
		stop  func()
	}{{cpuFile, pprof.StartCPUProfile, pprof.StopCPUProfile}, {traceFile, gotrace.Start, gotrace.Stop}} {
		if tool.path == "" {
			continue
		}
		file, err := create(tool.path)
		if err != nil {
			return nil, errors.Join(err, stop())
		}
		if err := tool.start(file); err != nil {
			return nil, errors.Join(err, file.Close(), stop())
		}
		others := stop
		stop = func() error {
			tool.stop()
			return errors.Join(file.Close(), others())
		}
	}
	return stop, nil
}

// NoteAllocations has Go note where every allocation is made, until stop is
// called. That slows each one, and costs nothing where there are none.
func NoteAllocations() (stop func()) {
	usual := runtime.MemProfileRate
	runtime.MemProfileRate = 1
	return func() { runtime.MemProfileRate = usual }
}

// Allocations counts those that were noted beneath a function, by the function that
// made them. It leaves other goroutines' out, which Go's own totals cannot.
func Allocations(beneath string) map[string]int {
	runtime.GC() // which publishes the notes
	var records []runtime.MemProfileRecord
	count, fits := runtime.MemProfile(nil, true)
	for !fits {
		records = make([]runtime.MemProfileRecord, count+64)
		count, fits = runtime.MemProfile(records, true)
	}
	made := map[string]int{}
	for _, record := range records[:count] {
		maker, callers := "", runtime.CallersFrames(record.Stack())
		for more := true; more; {
			var caller runtime.Frame
			if caller, more = callers.Next(); maker == "" && strings.HasPrefix(caller.Function, "pedal/") {
				maker = caller.Function
			}
			if caller.Function == beneath {
				made[maker] += int(record.AllocObjects)
				break
			}
		}
	}
	return made
}
