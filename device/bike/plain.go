package bike

import (
	"bytes"
	"math"
	"strconv"
)

// plainRig reads a home-made rig's lines: speed,steer,brake. They have no
// checksum, so a line counts only if all of it is numbers that could be true.
type plainRig struct {
	unit      float64 // m/s
	handlebar Handlebar

	line   [maxLine]byte
	length int
	whole  bool // the line began in our hearing, and has not overflowed
}

func newPlainRig(o Options) *plainRig {
	r := &plainRig{unit: 1, handlebar: o.Handlebar}
	if o.Format == PlainKMH {
		r.unit = 1 / 3.6
	}
	return r
}

func (r *plainRig) feed(b byte) (report Report, ok bool) {
	switch {
	case b == '\r' || b == '\n':
		if r.whole {
			report, ok = r.parse(r.line[:r.length])
		}
		r.whole, r.length = true, 0
	case r.length == maxLine:
		r.whole = false
	default:
		r.line[r.length] = b
		r.length++
	}
	return report, ok
}

func (r *plainRig) parse(line []byte) (Report, bool) {
	var values [3]float64
	count := 0
	for field := range bytes.FieldsFuncSeq(line, func(c rune) bool { return c == ',' || c == ';' || c == '\t' || c == ' ' }) {
		value, err := strconv.ParseFloat(string(field), 64)
		if err != nil || count == len(values) || math.IsNaN(value) || math.IsInf(value, 0) {
			return Report{}, false
		}
		values[count] = value
		count++
	}
	speed, raw, brake := values[0]*r.unit, values[1], values[2]
	if count != len(values) || math.Abs(speed) > fastest {
		return Report{}, false
	}
	report := Report{Speed: max(0, speed), Brake: min(1, max(0, brake)), Handlebar: raw, SteeringBroken: r.handlebar.beyond(raw)}
	if !report.SteeringBroken {
		report.Steer = r.handlebar.steer(raw)
	}
	return report, true
}
