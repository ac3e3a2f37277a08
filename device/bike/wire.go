package bike

import (
	"bytes"
	"fmt"
	"strconv"
)

// reading is one line from the board:
//
//	$PDL,<ms>,<pulses>,<period_us>,<steer>,<brake>,<button>*<HH>
type reading struct {
	clock  uint32 // the board's, in milliseconds; wraps
	pulses uint16 // wraps
	period uint32 // microseconds between the last two pulses; 0 before there are two
	steer  int    // 0 to potMax
	brake  bool
	button bool
}

// maxLine is about twice the longest valid line.
const maxLine = 96

// decoder finds the valid lines in a stream of bytes, in fixed memory.
type decoder struct {
	line    [maxLine]byte // what has followed the last '$'
	length  int
	started bool
}

// feed takes the next byte, and returns a reading if it completes one.
func (d *decoder) feed(b byte) (reading, bool) {
	switch {
	case b == '$':
		d.started, d.length = true, 0
	case !d.started:
	case b == '\r' || b == '\n':
		d.started = false
		return parse(d.line[:d.length])
	case d.length == maxLine:
		d.started = false
	default:
		d.line[d.length] = b
		d.length++
	}
	return reading{}, false
}

// parse reads what lies between a line's '$' and its end. It allocates nothing
// for a valid line, so that a ride gives the collector no work.
func parse(line []byte) (reading, bool) {
	body, written, _ := bytes.Cut(line, []byte("*"))
	sum, err := strconv.ParseUint(string(written), 16, 8)
	if err != nil || len(written) != 2 || byte(sum) != checksum(body) {
		return reading{}, false
	}
	rest, ok := bytes.CutPrefix(body, []byte("PDL,"))
	if !ok {
		return reading{}, false
	}
	var values [6]uint64
	for i, bits := range [...]int{32, 16, 32, 10, 1, 1} {
		field, after, more := bytes.Cut(rest, []byte(","))
		values[i], err = strconv.ParseUint(string(field), 10, bits)
		if last := i == len(values)-1; err != nil || more == last {
			return reading{}, false
		}
		rest = after
	}
	return reading{
		clock: uint32(values[0]), pulses: uint16(values[1]), period: uint32(values[2]),
		steer: int(values[3]), brake: values[4] == 1, button: values[5] == 1,
	}, true
}

func checksum(body []byte) (sum byte) {
	for _, b := range body {
		sum ^= b
	}
	return sum
}

// line is the reading as the board would send it.
func (r reading) line() string {
	bit := map[bool]int{true: 1}
	return framed(fmt.Sprintf("PDL,%d,%d,%d,%d,%d,%d", r.clock, r.pulses, r.period, r.steer, bit[r.brake], bit[r.button]))
}

func framed(body string) string { return fmt.Sprintf("$%s*%02X\r\n", body, checksum([]byte(body))) }
