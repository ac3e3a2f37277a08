package profile

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"time"
)

// trace writes frames in the Trace Event Format, as one JSON array with an event
// on each line. Perfetto opens it even if the program died before its end.
type trace struct {
	out     *bufio.Writer
	gpuFree time.Duration // when the last pass that was written ends
}

// The tracks.
const (
	cpuTrack = 1
	gpuTrack = 2
)

func newTrace(w io.Writer, about string) *trace {
	t := &trace{out: bufio.NewWriterSize(w, 1<<16)}
	name, _ := json.Marshal(about)
	fmt.Fprintf(t.out, "[\n"+`{"ph":"M","pid":1,"name":"process_name","args":{"name":%s,"version":1}}`, name)
	t.event(`{"ph":"M","pid":1,"tid":%d,"name":"thread_name","args":{"name":"frame thread"}}`, cpuTrack)
	t.event(`{"ph":"M","pid":1,"tid":%d,"name":"thread_name","args":{"name":"GPU"}}`, gpuTrack)
	return t
}

func (t *trace) event(format string, values ...any) {
	t.out.WriteString(",\n")
	fmt.Fprintf(t.out, format, values...)
}

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

func (t *trace) slice(track int, name, kind string, began, length time.Duration) {
	// There are thousands a second, so this makes no garbage, as fmt would.
	text := strconv.AppendInt(append(t.out.AvailableBuffer(), ",\n"+`{"ph":"X","pid":1,"tid":`...), int64(track), 10)
	text = strconv.AppendQuote(append(text, `,"name":`...), name)
	text = strconv.AppendQuote(append(text, `,"cat":`...), kind)
	text = strconv.AppendFloat(append(text, `,"ts":`...), microseconds(began), 'f', 3, 64)
	text = strconv.AppendFloat(append(text, `,"dur":`...), microseconds(length), 'f', 3, 64)
	t.out.Write(append(text, '}'))
}

func (t *trace) counter(name string, at time.Duration, value float64) {
	t.event(`{"ph":"C","pid":1,"name":%q,"ts":%.3f,"args":{"value":%g}}`, name, microseconds(at), value)
}

func (t *trace) frame(f *Frame) {
	t.event(`{"ph":"X","pid":1,"tid":%d,"name":"frame","cat":"frame","ts":%.3f,"dur":%.3f,`+
		`"args":{"missed":%d,"resolution":%g,"draw_calls":%d,"triangles":%d,"uploaded_bytes":%d}}`,
		cpuTrack, microseconds(f.Began), microseconds(f.Ended-f.Began), f.Missed, f.Resolution, f.DrawCalls, f.Triangles, f.Uploaded)
	for i, s := range f.spans[:f.count] {
		t.slice(cpuTrack, s.zone.String(), s.zone.Payer().String(), s.began, f.length(i))
	}
	if f.Missed > 0 {
		t.event(`{"ph":"i","s":"p","pid":1,"tid":%d,"name":"missed","ts":%.3f}`, cpuTrack, microseconds(f.Began))
	}
	t.counter("interval ms", f.Began, milliseconds(f.Interval))
	// The GPU tells only how long each pass took, so they are laid end to end from when they were asked for.
	t.gpuFree = max(t.gpuFree, f.GPU.Issued)
	for pass, length := range f.GPU.Passes {
		if length > 0 {
			t.slice(gpuTrack, Pass(pass).String(), "gpu", t.gpuFree, length)
			t.gpuFree += length
		}
	}
}

func (t *trace) end() error {
	t.out.WriteString("\n]\n")
	return t.out.Flush()
}
