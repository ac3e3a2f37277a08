package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"pedal/internal/record"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
)

// VisitTitle names a visit by its step, or else by its shop.
func VisitTitle(v *record.Visit) string {
	if v.Step > 0 {
		return strings.TrimSuffix(fmt.Sprintf("Step %d: %s", v.Step, v.Title), ": ")
	}
	return cmp.Or(v.Title, v.Shop)
}

// VisitEnding says in a few words how a visit ended.
func VisitEnding(why therapy.Ending) string {
	switch why {
	case therapy.ByArrival:
		return "paid and left"
	case therapy.ByTimeCap:
		return "time was up"
	case therapy.ByInterruption:
		return "interrupted"
	}
	return "stopped by " + map[bool]string{true: "the ", false: ""}[why == therapy.ByPatient || why == therapy.ByOperator] + string(why)
}

// A visit's picture is 720 wide: distress above, and a strip for each dial below, on one clock.
const (
	visitLeft, visitRight       = 96.0, 684.0
	distressTop, distressBottom = 34.0, 144.0
	stripPitch, stripHeight     = 25.0, 17.0

	chartedVisits = 12 // the latest
)

// visit is one visit as the report shows it.
type visit struct {
	record.Ride
	Plot *visitPlot // nil for older ones, and for void ones
}

type visitPlot struct {
	Height, Base float64
	Levels       []tick
	Times        []tick
	Line         string
	Ratings      []mark
	Events       []mark
	Spans        []band // lasting events
	Strips       []strip
}

type mark struct {
	geom.Vec
	Label string
}

type strip struct {
	Name, Area, Range string
	Middle            float64
	People            bool // measured, and not a dial
}

var eventWords = map[string]string{
	"rush": "rush", "jar": "jar", "announcement": "announcement", "slow_queue": "slow queue", "declined_card": "card set to fail",
}

func visitsOf(subject Subject) (visits []visit, err error) {
	for i, stored := range subject.Visits {
		v := visit{Ride: stored}
		if stored.Score != nil && stored.Void == "" && i >= len(subject.Visits)-chartedVisits {
			track, err := subject.Track(stored.ID)
			if err != nil {
				return nil, err
			}
			v.Plot = plotVisit(track, max(*stored.Score.Duration, 1))
		}
		visits = append(visits, v)
	}
	return visits, nil
}

func plotVisit(track *therapy.Track, duration float64) *visitPlot {
	p := new(visitPlot)
	x := func(clock float64) float64 { return visitLeft + min(clock/duration, 1)*(visitRight-visitLeft) }
	y := func(distress float64) float64 {
		return distressBottom - distress/therapy.WorstDistress*(distressBottom-distressTop)
	}
	for level := 0.0; level <= therapy.WorstDistress; level += 25 {
		p.Levels = append(p.Levels, tick{y(level), fmt.Sprint(level)})
	}
	every := 15.0
	for duration/every > 8 {
		every *= 2
	}
	for clock := 0.0; clock <= duration; clock += every {
		p.Times = append(p.Times, tick{x(clock), Minutes(&clock)})
	}

	var line []geom.Vec
	dials, lasting := map[string][]geom.Vec{}, map[string]int{}
	for _, e := range track.Events {
		switch at := x(e.Clock); {
		case e.Kind == therapy.Distressed:
			line = append(line, geom.V(at, y(e.Value)))
			p.Ratings = append(p.Ratings, mark{line[len(line)-1], fmt.Sprint(e.Value)})
		case e.Kind == therapy.Dialled:
			dials[e.Detail] = append(dials[e.Detail], geom.V(at, e.Value))
		case e.Kind == therapy.Happened && e.Value == 0:
			if i, known := lasting[e.Detail]; known {
				p.Spans[i].Width = at - p.Spans[i].X
			}
		case e.Kind == therapy.Happened && eventWords[e.Detail] != "":
			if p.mark(at, eventWords[e.Detail]); e.Detail == "rush" || e.Detail == "slow_queue" {
				lasting[e.Detail], p.Spans = len(p.Spans), append(p.Spans, band{at, visitRight - at})
			}
		case e.Kind == therapy.Calmed, e.Kind == therapy.Paid, e.Kind == therapy.Queued && e.Value != 0:
			p.mark(at, string(e.Kind))
		}
	}
	p.Line = string(appendPath(nil, line))

	for _, name := range therapy.DialNames[:therapy.KeyedDials] {
		if levels := dials[name]; slices.ContainsFunc(levels, func(v geom.Vec) bool { return v.Z >= 0 }) {
			p.addStrip(name, levels, map[string]float64{"crowd": 60, "counters": 6}[name], false)
		}
	}
	for _, metres := range [...]float64{therapy.SocialSpace, therapy.PersonalSpace} {
		var levels []geom.Vec
		counts := track.PeopleWithin(metres)
		apart := max(therapy.SightRate, len(counts)/300)
		for i := 0; i < len(counts); i += apart {
			levels = append(levels, geom.V(x(float64(i)/therapy.SightRate), float64(slices.Max(counts[i:min(i+apart, len(counts))]))))
		}
		p.addStrip(fmt.Sprintf("within %g m", metres), levels, 4, true)
	}
	p.Base = distressBottom + 8 + stripPitch*float64(len(p.Strips))
	p.Height = p.Base + 20
	return p
}

// mark names an event above the plot, in the first of three rows where it has room.
func (p *visitPlot) mark(x float64, label string) {
	const room, rowPitch = 70, 10
	row := 0.0
	for row < 2 && slices.ContainsFunc(p.Events, func(m mark) bool { return x-m.X < room && m.Z == 26-row*rowPitch }) {
		row++
	}
	p.Events = append(p.Events, mark{geom.V(x, 26-row*rowPitch), label})
}

// addStrip draws values that each hold until the next. A full strip is 100, or else the greater of full and their highest.
func (p *visitPlot) addStrip(name string, levels []geom.Vec, full float64, people bool) {
	if len(levels) == 0 {
		return
	}
	low, high := math.Inf(1), 0.0
	for _, level := range levels {
		high = max(high, level.Z)
	}
	base, top := distressBottom+8+stripPitch*float64(len(p.Strips)+1), max(cmp.Or(full, 100), high)
	area := fmt.Appendf(nil, "M%.1f %.1f", visitLeft, base)
	for _, level := range levels {
		if level.Z < 0 { // all the counters
			level.Z = top
		}
		low, area = min(low, level.Z), fmt.Appendf(area, "H%.1fV%.1f", level.X, base-level.Z/top*stripHeight)
	}
	span := strings.Join(slices.Compact([]string{fmt.Sprint(low), fmt.Sprint(high)}), "–")
	p.Strips = append(p.Strips, strip{name, string(fmt.Appendf(area, "H%.1fV%.1fZ", visitRight, base)), span, base - stripHeight/2, people})
}
