package kerb

import (
	"math"

	"pedal/assets/phrases"
	"pedal/behaviour/mind"
	"pedal/behaviour/traffic"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/scene/ride/scoring"
	"pedal/internal/sim"
	"pedal/navigation/route"
)

// Phrases are all that a Lesson may say.
var Phrases = []phrases.Key{
	phrases.CrossAhead, phrases.KerbStop, phrases.StopAndLook, phrases.LookLeft, phrases.LookRight, phrases.WaitGreen, phrases.WaitGap,
	phrases.WaitStopped, phrases.CrossGreen, phrases.CrossNow, phrases.IsGreen, phrases.RoadClear, phrases.FollowMe,
}

const (
	standBack = 0.6 // metres short of the kerb at which they are held
	atKerb    = 2.5 // metres short of it at which a stop of their own will do

	// In seconds.
	sentence      = 2.5
	shortSentence = 1.7
	lookWindow    = 6
)

// wording is how much is said at one kerb.
type wording uint8

const (
	silent wording = iota // they do it by themselves
	brief                 // one reminder, and the guide points each way
	full                  // each look is asked for
)

// Lesson holds a walker at each kerb until they have stopped, had time to look, and may cross.
// The guide says every part of that at first, and then only what they still need.
type Lesson struct {
	watch   *Watch
	tracked bool // the head is, so a look that is not seen was not made
	mind    mind.Mind[state]

	// Of the step under way.
	input *ridesim.Input
	quiet float64 // seconds since the guide last began to speak
	say   phrases.Key

	kerb       visit
	lost       float64    // seconds for which the kerb has not been ahead
	lookedAt   [2]float64 // scene time: the near side, and the far
	lessons    int        // in full, so far
	unlooked   int        // kerbs in a row, since the last of those, at which they did not look
	unaided    bool       // they stopped and looked by themselves at the last
	remindedAt float64    // scene time
	leftAt     float64    // scene time at which they were last in the road
}

// visit is what is known of one kerb.
type visit struct {
	number   int
	wording  wording
	ours     bool // it is on the guide's way
	insists  bool // they stay at it, though it is not, and have had time to heed the guide
	reminded bool
	stopped  bool // by themselves
	toldWait bool
	toldGo   bool
	releases int

	// Seconds.
	still, waited, safeFor float64
}

type state uint8

const (
	walking state = iota + 1
	meeting
	approaching
	lookingNear
	lookingFar
	waiting
	released
)

var chart = mind.Chart[state, *Lesson]{
	walking:     {Step: (*Lesson).walk},
	meeting:     {Enter: (*Lesson).meet, Step: (*Lesson).heedKerb},
	approaching: {In: meeting, Step: (*Lesson).approach},
	lookingNear: {In: meeting, Enter: (*Lesson).askToLook, Step: (*Lesson).look},
	lookingFar:  {In: meeting, Enter: (*Lesson).askToLook, Step: (*Lesson).look},
	waiting:     {In: meeting, Step: (*Lesson).wait},
	released:    {In: meeting, Step: (*Lesson).seeOff},
}

// NewLesson teaches the kerbs that a watch finds.
func NewLesson(watch *Watch, headTracked bool) *Lesson {
	never := math.Inf(-1)
	return &Lesson{watch: watch, tracked: headTracked, mind: mind.Mind[state]{State: walking}, lookedAt: [2]float64{never, never}, leftAt: never, remindedAt: never}
}

// Step adds the hold and the guide's orders to a step's input, and gives what is to be said, if anything.
func (l *Lesson) Step(input *ridesim.Input, quiet float64) phrases.Key {
	w := l.watch
	l.input, l.quiet, l.say = input, quiet, ""
	l.noteLooks()
	chart.Step(&l.mind, l, sim.Step)
	if w.ahead && !l.Released() {
		if within := w.next.Near - standBack; !input.Stop.On || within < input.Stop.Within {
			input.Stop = ridesim.Stop{On: true, Within: within, Face: l.Holding() && !l.astray(), Towards: w.next.To.Vec}
		}
	}
	if input.Guide.InRoad = w.InRoad; w.InRoad {
		l.leftAt = w.now.Time
	}
	if l.astray() {
		input.Guide.AtKerb, input.Guide.Point = false, false
		return ""
	}
	return l.say
}

func (l *Lesson) noteLooks() {
	w, body := l.watch, &l.watch.now.Player
	across := body.Heading
	if w.ahead {
		across = w.next.To.Sub(w.next.From.Vec).Heading()
	}
	near, far := scoring.Looks(l.input.Head, body.Heading, body.Speed, across)
	if w.nearSide() < 0 {
		near, far = far, near
	}
	for side, looks := range [2]bool{near, far} {
		if looks {
			l.lookedAt[side] = w.now.Time
		}
	}
}

// Holding reports whether they are being kept at a kerb.
func (l *Lesson) Holding() bool { return l.mind.State > approaching && l.mind.State < released }

// Released reports whether they were kept at the kerb ahead, and have been let go.
func (l *Lesson) Released() bool { return l.mind.State == released && l.kerb.number == l.watch.number }

// astray reports whether the guide is leading them away from this kerb, and so teaches nothing of it.
func (l *Lesson) astray() bool {
	return l.mind.State != walking && l.watch.now.Guide.Recovering && !l.kerb.ours
}

func (l *Lesson) walk() state {
	if w := l.watch; w.ahead && w.next.Near < atKerb+sentence*w.now.Player.Speed {
		return approaching
	}
	return 0
}

func (l *Lesson) meet() {
	const firstLessons, againAfter, island = 2, 2, 4 // kerbs; kerbs; seconds
	const justSaid = 12                              // seconds
	l.kerb, l.lost = visit{number: l.watch.number, wording: brief, reminded: l.watch.now.Time-l.remindedAt < justSaid && l.remindedAt > l.leftAt}, 0
	switch {
	case l.unaided:
		l.kerb.wording = silent
	case l.watch.now.Time-l.leftAt < island:
	case l.lessons < firstLessons || l.unlooked >= againAfter:
		l.kerb.wording = full
	}
}

func (l *Lesson) heedKerb() state {
	const grace = 0.5 // seconds
	w, k := l.watch, &l.kerb
	l.lost += sim.Step
	if w.ahead {
		l.lost = 0
	}
	if l.lost > grace || w.number != k.number || !w.ahead && w.InRoad {
		return walking
	}
	k.still += sim.Step
	if w.now.Player.Speed > atRest {
		k.still = 0
	}
	if guide := &w.now.Guide; guide.Recovering {
		const onIt = 1 // metres
		k.ours = k.ours || w.next.Line().Dist(guide.Aim.Vec) < onIt && guide.Aim.Dist(w.next.From.Vec) > onIt
	} else {
		k.ours = k.ours || w.taught(w.next) > 0
	}
	k.stopped = k.stopped || w.next.Near < 2*atKerb && !l.pedalling() && !l.input.Hold && l.mind.State == approaching
	l.input.Guide.AtKerb = l.Holding()
	return 0
}

func (l *Lesson) pedalling() bool { return l.input.Speed > atRest && l.input.Brake < 0.5 }

// approach says nothing of a kerb that is off the route until they stand at it: they may yet turn.
func (l *Lesson) approach() state {
	const secondThoughts, heeding, dawdling = 3, 7, 4 // seconds
	w, k := l.watch, &l.kerb
	there := w.next.Near < atKerb && k.still > 0
	k.insists = k.insists || k.still > secondThoughts && l.quiet > heeding || k.still > 2*heeding
	if !k.ours && w.route != nil && !(there && k.insists) {
		l.input.Guide.WrongKerb = there && w.now.Steering == nil // guided steering is past the turning by now
		return 0
	}
	l.input.Guide.AtKerb = there || k.still < dawdling
	switch {
	case l.quiet < sentence && k.wording != silent && k.still < 2*sentence:
	case !k.reminded && k.wording != silent:
		k.reminded, l.remindedAt, l.say = true, w.now.Time, l.reminder(there)
		if l.say == "" {
			return lookingNear
		}
	case there:
		return lookingNear
	}
	return 0
}

func (l *Lesson) reminder(there bool) phrases.Key {
	said := l.watch.now.Guide.Saying.Phrase
	switch {
	case l.kerb.wording == brief:
		return phrases.StopAndLook
	case there:
		return ""
	case !l.kerb.ours || said == phrases.CrossLeft || said == phrases.CrossRight:
		return phrases.KerbStop
	}
	return phrases.CrossAhead
}

// side is the way to look now: which of lookedAt, and 1 for the left or -1 for the right.
func (l *Lesson) side() (index int, sign float64) {
	if l.mind.State == lookingFar {
		return 1, -l.watch.nearSide()
	}
	return 0, l.watch.nearSide()
}

func (l *Lesson) looked(side int) bool { return l.watch.now.Time-l.lookedAt[side] < lookWindow }

func (l *Lesson) askToLook() {
	if _, sign := l.side(); l.kerb.wording == full && sign > 0 {
		l.say = phrases.LookLeft
	} else if l.kerb.wording == full {
		l.say = phrases.LookRight
	}
}

func (l *Lesson) look() state {
	const farOff = 10 // metres
	side, sign := l.side()
	least, most := 0.0, 2.0 // seconds
	if l.kerb.wording == full {
		least, most = shortSentence, 3
	}
	if !l.tracked {
		most = max(least, 1.2)
	}
	if elapsed := l.mind.Elapsed; elapsed < least || elapsed < most && !l.looked(side) {
		line := l.watch.next.Line()
		l.input.Guide.Point, l.input.Guide.PointAt = true, line.A.Add(line.B.Sub(line.A).Unit().Left().Scale(sign*farOff))
		return 0
	}
	if side == 0 {
		return lookingFar
	}
	l.judge()
	return waiting
}

// judge decides how much the next kerb needs.
func (l *Lesson) judge() {
	looked := l.looked(0) && l.looked(1) || !l.tracked
	l.unlooked++
	if l.kerb.wording == full && !l.astray() {
		l.lessons, l.unlooked = l.lessons+1, 0
	} else if looked {
		l.unlooked = 0
	}
	l.unaided = l.kerb.stopped && looked && l.lessons > 0
}

func (l *Lesson) wait() state {
	const settled, remindAfter = 0.4, 20 // seconds
	w, k := l.watch, &l.kerb
	k.waited += sim.Step
	k.safeFor += sim.Step
	if !w.safe() {
		k.safeFor = 0
	}
	switch {
	case l.quiet < shortSentence && k.waited < w.longestWait():
	case k.safeFor > settled:
		k.releases++
		if k.toldGo = false; l.pedalling() && k.toldWait || k.wording != silent && k.releases == 1 || k.toldWait && k.releases <= 2 {
			l.tellToGo()
		}
		return released
	case k.waited >= w.longestWait():
		l.say = phrases.FollowMe
		return released
	case k.safeFor > 0:
	// One who was told to go must hear that it no longer holds, and one who pedals must hear why they stay.
	case k.toldGo, !k.toldWait && k.releases == 0 && k.wording != silent, l.pedalling() && (!k.toldWait || l.quiet > remindAfter):
		k.toldWait, k.toldGo, l.say = true, false, l.whyWait()
	}
	return 0
}

func (l *Lesson) whyWait() phrases.Key {
	switch w := l.watch; {
	case w.figure(w.next) != traffic.NoFigure:
		return phrases.WaitGreen
	case w.graph.KindOf(w.next) == route.Zebra:
		return phrases.WaitStopped
	}
	return phrases.WaitGap
}

// tellToGo never tells them to take a crossing that leads them astray: it says only that it is safe.
func (l *Lesson) tellToGo() {
	green := l.watch.figure(l.watch.next) == traffic.GreenFigure
	switch l.kerb.toldGo = true; {
	case l.kerb.ours && green:
		l.say = phrases.CrossGreen
	case l.kerb.ours:
		l.say = phrases.CrossNow
	case green:
		l.say = phrases.IsGreen
	default:
		l.say = phrases.RoadClear
	}
}

// seeOff holds them again if it stops being safe before they have gone.
func (l *Lesson) seeOff() state {
	const (
		margin, unsure, dawdling = 2.5, 4, 10 // seconds
		braking                  = 1.5        // m/s²
	)
	w, k, elapsed := l.watch, &l.kerb, l.mind.Elapsed
	l.input.Guide.AtKerb = elapsed < dawdling
	speed := w.now.Player.Speed
	canStop := w.next.Near-2*offKerb > speed*speed/(2*braking)
	inHand := elapsed < margin && w.figure(w.next) == traffic.NoFigure // a gap allows for setting off
	switch {
	case k.waited >= w.longestWait():
	case !w.safe() && canStop && !inHand:
		k.toldWait = false
		return waiting
	case k.still > unsure && elapsed > unsure && !k.toldGo && k.releases == 1 && !l.pedalling():
		l.tellToGo()
	}
	return 0
}
