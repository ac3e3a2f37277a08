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

// NoteAllocations makes the heap profile record every allocation, until stop is
// called. Only code that allocates is slowed.
func NoteAllocations() (stop func()) {
	usual := runtime.MemProfileRate
	runtime.MemProfileRate = 1
	return func() { runtime.MemProfileRate = usual }
}

// Allocations counts the recorded allocations with root on their stack, by the function
// of ours that made them. Unlike Go's totals, it leaves other goroutines out.
func Allocations(root string) map[string]int {
	runtime.GC() // which brings the profile up to date
	var records []runtime.MemProfileRecord
	count, fits := runtime.MemProfile(nil, true)
	for !fits {
		records = make([]runtime.MemProfileRecord, count+64)
		count, fits = runtime.MemProfile(records, true)
	}
	counts := map[string]int{}
	for _, record := range records[:count] {
		allocator, callers := "", runtime.CallersFrames(record.Stack())
		for more := true; more; {
			var caller runtime.Frame
			caller, more = callers.Next()
			if allocator == "" && strings.HasPrefix(caller.Function, "pedal/") {
				allocator = caller.Function
			}
			if caller.Function == root {
				counts[allocator] += int(record.AllocObjects)
				break
			}
		}
	}
	return counts
}
