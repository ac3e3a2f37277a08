package profile

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"time"
)

// traceWriter writes frames in the Trace Event Format, as one JSON array with an event
// on each line. Perfetto opens it even if the program died before its end.
type traceWriter struct {
	out    *bufio.Writer
	gpuEnd time.Duration // when the last pass that was written ends
}

const (
	cpuTrack = 1
	gpuTrack = 2
)

func newTraceWriter(w io.Writer, about string) *traceWriter {
	t := &traceWriter{out: bufio.NewWriterSize(w, 1<<16)}
	name, _ := json.Marshal(about)
	fmt.Fprintf(t.out, "[\n"+`{"ph":"M","pid":1,"name":"process_name","args":{"name":%s,"version":1}}`, name)
	t.event(`{"ph":"M","pid":1,"tid":%d,"name":"thread_name","args":{"name":"frame thread"}}`, cpuTrack)
	t.event(`{"ph":"M","pid":1,"tid":%d,"name":"thread_name","args":{"name":"GPU"}}`, gpuTrack)
	return t
}

func (t *traceWriter) event(format string, values ...any) {
	t.out.WriteString(",\n")
	fmt.Fprintf(t.out, format, values...)
}

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

func (t *traceWriter) slice(track int, name, category string, began, duration time.Duration) {
	// There are thousands a second, so this avoids fmt, which allocates.
	text := strconv.AppendInt(append(t.out.AvailableBuffer(), ",\n"+`{"ph":"X","pid":1,"tid":`...), int64(track), 10)
	text = strconv.AppendQuote(append(text, `,"name":`...), name)
	text = strconv.AppendQuote(append(text, `,"cat":`...), category)
	text = strconv.AppendFloat(append(text, `,"ts":`...), microseconds(began), 'f', 3, 64)
	text = strconv.AppendFloat(append(text, `,"dur":`...), microseconds(duration), 'f', 3, 64)
	t.out.Write(append(text, '}'))
}

func (t *traceWriter) counter(name string, at time.Duration, value float64) {
	t.event(`{"ph":"C","pid":1,"name":%q,"ts":%.3f,"args":{"value":%g}}`, name, microseconds(at), value)
}

func (t *traceWriter) frame(f *Frame) {
	t.event(`{"ph":"X","pid":1,"tid":%d,"name":"frame","cat":"frame","ts":%.3f,"dur":%.3f,`+
		`"args":{"missed":%d,"resolution":%g,"draw_calls":%d,"triangles":%d,"uploaded_bytes":%d}}`,
		cpuTrack, microseconds(f.Began), microseconds(f.Ended-f.Began), f.Missed, f.Resolution, f.DrawCalls, f.Triangles, f.Uploaded)
	for i, s := range f.spans[:f.count] {
		t.slice(cpuTrack, s.zone.String(), s.zone.Category().String(), s.began, f.duration(i))
	}
	if f.Missed > 0 {
		t.event(`{"ph":"i","s":"p","pid":1,"tid":%d,"name":"missed","ts":%.3f}`, cpuTrack, microseconds(f.Began))
	}
	t.counter("interval ms", f.Began, milliseconds(f.Interval))
	// The GPU reports only each pass's duration, so they are laid end to end from when they were submitted.
	t.gpuEnd = max(t.gpuEnd, f.GPU.Issued)
	for pass, duration := range f.GPU.Passes {
		if duration > 0 {
			t.slice(gpuTrack, Pass(pass).String(), "gpu", t.gpuEnd, duration)
			t.gpuEnd += duration
		}
	}
}

func (t *traceWriter) end() error {
	t.out.WriteString("\n]\n")
	return t.out.Flush()
}
