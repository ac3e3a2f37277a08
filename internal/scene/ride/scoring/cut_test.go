package scoring_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pedal/internal/scene/ride/scoring"
	"pedal/internal/testenv"
	"pedal/internal/testenv/sketch"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// phone is the fixes of a receiver that gives one a second.
type phone []therapy.Sample

const strollingPace = 1.25 // m/s

func phoneAt(x, z float64) phone { return phone{{At: geom.V(x, z).On(0)}} }

func (p phone) fix(at geom.Vec, after float64) phone {
	return append(slices.Clip(p), therapy.Sample{Clock: p[len(p)-1].Clock + after, At: at.On(0)})
}

func (p phone) drive(speed float64, xz ...float64) phone {
	p = slices.Clone(p)
	for _, goal := range sketch.Line(xz...) {
		from := p[len(p)-1]
		seconds := math.Ceil(from.At.Dist(goal) / speed)
		for s := 1.0; s <= seconds; s++ {
			p = append(p, therapy.Sample{Clock: from.Clock + s, At: from.At.Lerp(goal, s/seconds).On(0)})
		}
	}
	return p
}

func (p phone) walk(xz ...float64) phone { return p.drive(strollingPace, xz...) }

func (p phone) stand(seconds int) phone {
	for range seconds {
		p = p.fix(p[len(p)-1].At.Vec, 1)
	}
	return p
}

// home walks the route from anywhere on its first street.
func (p phone) home() phone { return p.walk(0, 100, 0, -100, 80, -100) }

func (p phone) without(from, to int) phone { return slices.Delete(slices.Clone(p), from, to) }

func (p phone) every(n int) (kept phone) {
	for i, fix := range p {
		if i%n == 0 || i == len(p)-1 {
			kept = append(kept, fix)
		}
	}
	return kept
}

func (p phone) shifted(from, to int, x, z float64) phone {
	p = slices.Clone(p)
	for i := from; i < to; i++ {
		p[i].At.Vec = p[i].At.Add(geom.V(x, z))
	}
	return p
}

// frozen repeats one place, as a receiver with no signal may.
func (p phone) frozen(from, to int) phone {
	p = slices.Clone(p)
	for i := from; i < to; i++ {
		p[i].At = p[from].At
	}
	return p
}

// rounded keeps places on a grid of some metres, as a file with few decimals does.
func (p phone) rounded(x, z float64) phone {
	p = slices.Clone(p)
	for i, fix := range p {
		p[i].At.Vec = geom.V(x*math.Round(fix.At.X/x), z*math.Round(fix.At.Z/z))
	}
	return p
}

func (p phone) noisy(drift float64, random *rand.Rand) phone { return p.drifting(drift, 1, random) }

// drifting adds an error of some metres that drifts over a minute, and some metres of white noise.
func (p phone) drifting(drift, white float64, random *rand.Rand) phone {
	p = slices.Clone(p)
	draw := func() geom.Vec { return geom.V(random.NormFloat64(), random.NormFloat64()) }
	miss := draw().Scale(drift)
	for i := range p {
		keeps := math.Exp((p[max(i-1, 0)].Clock - p[i].Clock) / 60)
		miss = miss.Scale(keeps).Add(draw().Scale(drift * math.Sqrt(1-keeps*keeps)))
		p[i].At.Vec = p[i].At.Add(miss).Add(draw().Scale(white))
	}
	return p
}

func (p phone) score(course scoring.Course, untimed bool) (scoring.Score, error) {
	track := &therapy.Track{Samples: slices.Clone(p), Outdoors: true, Untimed: untimed}
	for i := 0; untimed && i < len(p); i++ {
		track.Samples[i].Clock = float64(i)
	}
	walk, _, err := scoring.CutWalk(course, track)
	if err != nil {
		return scoring.Score{}, err
	}
	return scoring.Measure(course, walk), nil
}

// gridCourse is 460 m: east over junction 1, left at 2, over 3 and right at 4.
func gridCourse(t *testing.T) scoring.Course {
	var ways []sketch.Way
	for _, c := range []float64{-100, 0, 100} {
		ways = append(ways, sketch.Street(-400, c, -200, c, -100, c, 0, c, 100, c, 200, c), sketch.Street(c, -200, c, -100, c, 0, c, 100, c, 200))
	}
	in := sketch.Draw(t, ways...)
	return scoring.Course{Route: in.Route(t, -180, 100, -20, 100, 0, -50, 80, -100), Streets: in.Ways}
}

func TestTracksAsPhonesRecordThem(t *testing.T) {
	course, start := gridCourse(t), phoneAt(-180, 100)
	clean, out := start.home(), phoneAt(80, -100).walk(0, -100, 0, 100, -180, 100)
	for _, c := range []struct {
		name            string
		phone           phone
		untimed         bool
		exact           bool    // it repeats places, which noise would hide
		metres, seconds float64 // seconds left out are those of walking the metres
		wrong           int
		covered         float64 // left out, 1
		flag            string
	}{
		{name: "clean", phone: clean, metres: 450},
		{name: "no times", phone: clean, untimed: true, metres: 450},
		{name: "no times, and a spike", phone: clean.shifted(99, 100, 0, 200), untimed: true, metres: 450},
		{name: "drawn by its corners", phone: start.fix(geom.V(35, 100), 1).fix(geom.V(0, 100), 1).fix(geom.V(0, -100), 1).fix(geom.V(80, -100), 1), untimed: true, metres: 520, wrong: 1},
		{name: "out and back", phone: out.home(), metres: 450},
		{name: "out, half an hour in the shop, and back", phone: out.stand(1800).home(), metres: 450},
		{name: "out, the phone off, and back", phone: out.fix(geom.V(-180, 100), 900).home(), metres: 450},
		{name: "home, and out again", phone: clean.walk(0, -100, 0, 100, -180, 100), metres: 450},
		{name: "standing at both ends", phone: start.stand(600).home().stand(600), metres: 450},
		{name: "a short wait at the start", phone: start.stand(90).home(), metres: 450, seconds: 450},
		{name: "a rest on the way", phone: start.walk(-50, 100).stand(600).home(), metres: 450, seconds: 960},
		{name: "a wrong way first, and back by the start", phone: start.walk(-250, 100).home(), metres: 590, wrong: 1},
		{name: "a wrong turn, back to the start, and again", phone: start.walk(-100, 100, -100, 50, -100, 100, -180, 100).home(), metres: 710, wrong: 1},
		{name: "a bus to the start", phone: phoneAt(80, -100).drive(10, 0, -100, 0, 100, -180, 100).stand(10).home(), metres: 450, seconds: 370},
		{name: "a bus past the start", phone: phoneAt(3000, 100).drive(9, -350, 100).stand(10).home(), metres: 450},
		{name: "a long walk, a train, and the start", phone: phoneAt(9000, 900).walk(8000, 900).drive(35, -300, 100).home(), metres: 450},
		{name: "yesterday past the start", phone: phoneAt(-300, 100).walk(-100, 100, -100, 200).fix(geom.V(-180, 100), 86400).home(), metres: 450},
		{name: "five stale minutes", phone: phoneAt(500, 500).stand(300).fix(geom.V(-180, 100), 1).home(), metres: 450},
		{name: "a stale fix from last night", phone: phoneAt(80, -100).fix(geom.V(-180, 100), 40000).home(), metres: 450},
		{name: "a spike at home", phone: clean.shifted(100, 101, 135, -200), metres: 450},
		{name: "a burst of wild fixes", phone: clean.shifted(60, 80, 0, -90), metres: 450},
		{name: "a small correction", phone: clean.shifted(0, 100, 0, 4).shifted(100, 130, 9, 0), metres: 450},
		{name: "no signal round a corner", phone: clean.without(100, 190), metres: 450},
		{name: "frozen round a corner", phone: clean.frozen(100, 190), metres: 450, exact: true},
		{name: "a wrong turn after a gap", phone: start.walk(0, 100, 0, 0, 50, 0, 0, 0, 0, -100, 80, -100).without(100, 190), metres: 550, wrong: 1},
		{name: "a fix each 5 s, and a spike", phone: clean.every(5).shifted(20, 21, 0, 70), metres: 450},
		{name: "a fix each 30 s", phone: clean.every(30), metres: 450},
		{name: "hardly any signal", phone: clean.without(40, 330), metres: 450, flag: "no signal"},
		{name: "started late", phone: phoneAt(0, 50).walk(0, -100, 80, -100), metres: 220, covered: 0.5, flag: "only the last"},
		{name: "started late, with a wrong turn", phone: phoneAt(0, 50).walk(0, -150, 0, -100, 80, -100), metres: 320, wrong: 1, covered: 0.5, flag: "only the last"},
		{name: "half-way out, and back", phone: phoneAt(80, -100).walk(0, -100, 0, 50, 0, -100, 80, -100), metres: 220, covered: 0.5, flag: "only the last"},
		{name: "a little late, back to the start, and again", phone: phoneAt(-156, 100).walk(0, 100, -180, 100).home(), metres: 786},
		{name: "beside the start, and the wrong way first", phone: phoneAt(-205, 100).walk(-380, 100).home(), metres: 825, wrong: 1},
		{name: "beside the start, and straight to it", phone: phoneAt(-215, 100).home(), metres: 450},
		{name: "started late, back to the start, and again", phone: phoneAt(-42, 100).walk(0, 100, 0, 50, 0, 100, -180, 100).home(), metres: 772, wrong: 1, covered: 0.7, flag: "only the last"},
		{name: "a mast's fix in a gap", phone: clean.shifted(230, 231, 100, 0).without(231, 260).without(200, 230), metres: 450},
		{name: "a mast's fix at the end of a gap", phone: clean.shifted(260, 261, 100, 0).without(200, 260), metres: 450},
		{name: "a mast's fix at the start of a gap", phone: clean.shifted(200, 201, 100, 0).without(201, 260), metres: 450},
		{name: "two fixes", phone: clean.every(1000), metres: 450, flag: "too few"},
		{name: "a fix each minute", phone: clean.every(60), metres: 450, flag: "no signal"},
		{name: "two fixes, and no times", phone: clean.every(1000), untimed: true, metres: 450, flag: "too few"},
		{name: "a cached fix at the start, and a late start", phone: start.fix(geom.V(0, 50), 120).walk(0, -100, 80, -100), metres: 220, covered: 0.5, flag: "only the last"},
		{name: "the clock put forward", phone: start.walk(-50, 100).fix(geom.V(-49, 100), 3601).home(), metres: 450, seconds: 3960, flag: "no fix for"},
		{name: "half by taxi", phone: start.walk(0, 100, 0, 50).drive(9, 0, -100, 80, -100), metres: 450, seconds: 210, flag: "partly too fast"},
		{name: "all by taxi", phone: start.drive(10, 0, 100, 0, -100, 80, -100), metres: 450, seconds: 45, flag: "partly too fast"},
		{name: "by bicycle", phone: start.drive(5, 0, 100, 0, -100, 80, -100), metres: 450, seconds: 90},
		{name: "a cached fix repeated, and a late start", phone: start.stand(20).fix(geom.V(0, 50), 120).walk(0, -100, 80, -100), metres: 220, covered: 0.5, flag: "only the last", exact: true},
		{name: "frozen for most of the way", phone: clean.frozen(40, 330), metres: 450, flag: "no signal", exact: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.seconds == 0 {
				c.seconds = c.metres / strollingPace
			}
			if c.covered == 0 {
				c.covered = 1
			}
			for seed := range uint64(testenv.Runs(3, 101)) {
				fixes := c.phone
				if seed > 0 && !c.exact {
					fixes = fixes.noisy(2, rand.New(rand.NewPCG(seed, 1)))
				}
				s, err := fixes.score(course, c.untimed)
				if err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
				flag := scoring.Flag(&s, nil)
				if !*s.Arrived || *s.WrongTurns != c.wrong || math.Abs(s.Distance/c.metres-1) > 0.08 || math.Abs(*s.Covered-c.covered) > 0.03 ||
					!c.untimed && math.Abs(*s.Duration-c.seconds) > 20 || c.wrong == 0 && *s.OffRouteDistance > 10 ||
					!strings.HasPrefix(flag, c.flag) || c.flag == "" && flag != "" {
					text, _ := json.Marshal([]*float64{&s.Distance, s.Duration, s.Covered, s.OffRouteDistance})
					t.Errorf("seed %d: arrived %t, %d wrong turns, flag %q; metres, seconds, covered and off the route are %s", seed, *s.Arrived, *s.WrongTurns, flag, text)
				}
			}
		})
	}
}

func TestSlowingDownIsNotLosingTheWay(t *testing.T) {
	course := gridCourse(t)
	for _, pace := range []float64{0.28, 0.4, 0.7, strollingPace} {
		clean := phoneAt(-180, 100).drive(pace, 0, 100, 0, -100, 80, -100)
		random := rand.New(rand.NewPCG(1, 4))
		for name, p := range map[string]phone{
			"clean": clean, "1 m of drift": clean.drifting(1, 0, random), "2 m of drift": clean.drifting(2, 0, random),
			"rounded": clean.drifting(1, 0, random).rounded(7, 11),
		} {
			s, err := p.score(course, false)
			if err != nil {
				t.Fatalf("%s at %g m/s: %v", name, pace, err)
			}
			if hesitated := s.Hesitations != nil && *s.Hesitations > 0; hesitated || *s.Efficiency < 0.94 || *s.WrongTurns != 0 {
				t.Errorf("%s at %g m/s: efficiency %.2f, %d wrong turns, hesitated %t", name, pace, *s.Efficiency, *s.WrongTurns, hesitated)
			}
		}
	}
}

func TestTracksThatAreNoWalkOfTheRouteAreRefused(t *testing.T) {
	course, out := gridCourse(t), phoneAt(80, -100).walk(0, -100, 0, 100, -180, 100)
	for _, c := range []struct {
		phone phone
		says  string
	}{
		{out, "backwards"}, {out[:200], "backwards"}, {out[100:300], "backwards"}, {out.walk(-230, 100).stand(200), "backwards"},
		{phoneAt(80, -100).stand(300), "never goes along"}, {phoneAt(-180, 100).stand(30), "never goes along"},
		{phoneAt(-100, 0).walk(100, 0), "never goes along"}, {phoneAt(5000, 0).walk(5300, 0), "never comes within"},
		{phoneAt(-180, 100).drive(19, 0, 100, 0, -100, 80, -100), "faster"},
	} {
		if _, err := c.phone.score(course, false); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("from %v to %v: %v, want %q", c.phone[0].At, c.phone[len(c.phone)-1].At, err, c.says)
		}
	}
}

func TestAWalkThatGetsLostIsAResult(t *testing.T) {
	course, start := gridCourse(t), phoneAt(-180, 100)
	for _, lost := range []phone{start.walk(-380, 100), start.walk(-100, 100, -100, -200), phoneAt(80, -100).walk(0, -100, 0, 100, -380, 100)} {
		if s, err := lost.score(course, false); err != nil || *s.Arrived || *s.WrongTurns != 1 || *s.Covered != 1 || s.Efficiency != nil {
			t.Errorf("to %v: %+v, %v", lost[len(lost)-1].At, s, err)
		}
	}
}

func TestAJunctionPassedWithNoSignalIsNotJudged(t *testing.T) {
	s, err := phoneAt(-180, 100).home().without(100, 190).score(gridCourse(t), false)
	if err != nil || len(s.Choices) != 3 || s.Choices[1].Junction != 3 || math.Abs(*s.GapTime-91) > 5 {
		t.Errorf("%+v, %v", s, err)
	}
}

func TestASlowGapHoldsNoHesitation(t *testing.T) {
	s, err := phoneAt(-180, 100).walk(-130, 100).fix(geom.V(-70, 100), 300).home().score(gridCourse(t), false)
	if err != nil || *s.Hesitations != 0 {
		t.Errorf("%+v, %v", s, err)
	}
}

func TestNoScoreIsInfiniteOrBeatsTheShortestWay(t *testing.T) {
	course := gridCourse(t)
	places := sketch.Line(-180, 100, 0, 100, 0, -100, 80, -100, -100, 100, -100, 0, 0, 0, 100, -100, 75, -100, 0, -90, 900, 900)
	scored, arrived, tracks := 0, 0, testenv.Runs(150, 3000)
	for seed := range uint64(tracks) {
		random := rand.New(rand.NewPCG(seed, 2))
		place := func() geom.Vec { return places[random.IntN(len(places))] }
		first := place()
		p := phoneAt(first.X, first.Z)
		for range 1 + random.IntN(5) {
			switch to, i := place(), random.IntN(len(p)); random.IntN(9) {
			case 0:
				p = p.fix(to, []float64{0, 1, 60, 9000}[random.IntN(4)])
			case 1:
				p = p.stand(random.IntN(200))
			case 2:
				p = p.drive(2+20*random.Float64(), to.X, to.Z)
			case 3:
				p = p.without(i+1, i+1+random.IntN(len(p)-i))
			case 4:
				p = p.every(1 + random.IntN(60))
			case 5:
				p = p.noisy(10*random.Float64(), random)
			case 6:
				p = p.walk(to.X, to.Z)
			default:
				p = p.home()
			}
		}
		s, err := p.score(course, seed%5 == 0)
		if err != nil {
			continue
		}
		scored++
		if _, err := json.Marshal(s); err != nil || !(*s.Covered > 0 && *s.Covered <= 1) || s.Duration != nil && *s.Duration <= 0 {
			t.Fatalf("seed %d: %+v, %v", seed, s, err)
		}
		if *s.Arrived {
			arrived++
			if best := math.Max(1, course.Route.Length()/course.Route.Shortest); *s.EfficiencyShortest > 1 || *s.Covered == 1 && *s.Efficiency > best {
				t.Errorf("seed %d: efficiency %g, and %g against the shortest way", seed, *s.Efficiency, *s.EfficiencyShortest)
			}
		}
	}
	t.Logf("of %d tracks, %d were scored and %d arrived", tracks, scored, arrived)
	if arrived < tracks/4 {
		t.Errorf("only %d of %d arrived, which tests too little", arrived, tracks)
	}
}

func TestOutAndBackInRealTowns(t *testing.T) {
	sketch.EachReal(t, func(t *testing.T, in sketch.Town, routes []*route.Route) {
		for i, r := range routes[:min(len(routes), testenv.Runs(1, 10))] {
			var p phone
			for metres := -r.Length(); metres < r.Length()+strollingPace; metres += strollingPace {
				p = append(p, therapy.Sample{Clock: float64(len(p)), At: r.At(math.Abs(metres)).On(0)})
			}
			lost := len(p) * 5 / 8
			p = p.without(lost, lost+len(p)/8).noisy(2, rand.New(rand.NewPCG(uint64(i), 3)))
			s, err := p.score(scoring.Course{Route: r, Streets: in.Ways}, false)
			if err != nil {
				t.Errorf("route %d: %v", i, err)
			} else if !*s.Arrived || *s.WrongTurns != 0 || *s.Covered != 1 || *s.Efficiency < 0.92 {
				t.Errorf("route %d of %.0f m: arrived %t in %.0f m, with %d wrong turns, covering %.2f", i, r.Length(), *s.Arrived, s.Distance, *s.WrongTurns, *s.Covered)
			}
		}
	})
}
