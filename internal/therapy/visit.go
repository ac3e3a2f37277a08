package therapy

import (
	"cmp"
	"slices"

	"pedal/assets/phrases"
	"pedal/behaviour/shopper"
	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/navigation/geom"
	"pedal/world/market"
)

// VisitBrief is what one visit to the supermarket is to be.
type VisitBrief struct {
	Exposure
	Market     *market.Market
	Settings   Settings
	StartEmpty bool    // the first shoppers come in from the street
	Limit      float64 // seconds of scene time, pauses included; 0 for none
	Worn       float64 // seconds in the headset already
	Attended   bool    // an operator is there, to resume after a fault and to ask for ratings
	Log        VisitLog
}

// Board is what the operator sees of a visit, beside its Status.
type Board struct {
	Dials    Dials
	Lasting  Lasting
	Distress int  // the latest rating, or -1
	AskNow   bool // a rating is due
	Typing   int  // the rating being typed, or -1
	Dial     int  // in DialNames: the one that the keys turn
	Line     int  // in LineNames: the one that a key says
	Turning  bool // a key has just chosen or turned a dial
	AllKeys  bool // are listed, and not only the urgent ones; and a screen that the patient shares shows every note
}

// Visit directs the supermarket through one visit, and logs it. With no
// patient in the scene it only keeps the dials.
type Visit struct {
	Status
	Board
	brief    VisitBrief
	timeline []Timed // still to come

	// For the next step.
	say  phrases.Key
	cues shopper.Cues

	started           bool
	ticks, emptyIn    int
	held              Reasons // in the last step
	now, pausedAt     float64 // scene time
	ratedAt, closedAt float64
	turningUntil      float64
	ending            Ending
	seen              seen
	assisted          interventions
}

// askEvery is the seconds after which the operator is prompted for another rating.
const askEvery = 120

// NewVisit makes a visit that starts as soon as the equipment is ready.
func NewVisit(brief VisitBrief) *Visit {
	v := &Visit{Status: Status{Rating: -1}, Board: Board{Dials: brief.Dials, Distress: -1, Typing: -1}, brief: brief}
	v.timeline = slices.SortedStableFunc(slices.Values(brief.Timeline), func(a, b Timed) int { return cmp.Compare(a.At, b.At) })
	if v.seen.goods = make([]int8, len(market.Products)); !brief.StartEmpty {
		v.cues = shopper.Fill
	}
	return v
}

// Direct completes the input for the next step, given the scene after the last.
func (v *Visit) Direct(input *sim.Input, scene *sim.Snapshot) {
	v.now, v.Heart = scene.Time, input.Exercise.Heart
	sensed := faultReasons(input.Faults) & (byHeadset | byTracking)
	if !v.started && sensed == 0 {
		v.start(input, scene)
	}
	v.heedKeys(input)
	for v.started && v.Pause == 0 && len(v.timeline) > 0 && v.timeline[0].At <= v.Clock {
		order := v.timeline[0].Order
		v.timeline = v.timeline[1:]
		v.Obey(order)
	}
	switch {
	case v.ending != "":
		v.seeOut()
	case v.started:
		v.watchOver(sensed, input)
	default:
		v.Prompt, v.Calm = sensed.remedy(), true
	}
	if v.brief.Limit > 0 && scene.Time+sim.Step >= v.brief.Limit-sim.Step/2 {
		v.Stop(ByTimeCap)
	}

	if v.emptyIn--; v.emptyIn == 0 {
		v.cues |= shopper.Empty
	}
	input.Hold, input.Say = v.Calm, v.say
	input.Shop = shopper.Orders{Dials: v.Dials.ForShoppers(v.Lasting), Cues: v.cues}
	v.say, v.cues = "", 0
}

func (v *Visit) start(input *sim.Input, scene *sim.Snapshot) {
	v.started = true
	v.log(Event{Kind: Started})
	for _, dial := range DialNames {
		v.log(Event{Kind: Dialled, Detail: dial, Value: v.Dials.Get(dial)})
	}
	if scene.Visitor == nil {
		return
	}
	for _, wanted := range scene.Visitor.List {
		v.log(Event{Kind: Listed, Detail: market.Products[wanted.Product].Name})
	}
	v.seen.task = phrases.BuyTheList
	if len(scene.Visitor.List) == 0 {
		if v.seen.task = phrases.LookRound; v.brief.Start == Outside {
			v.seen.task = phrases.StayOutside
		}
	}
	v.say = v.seen.task
	v.sample(input, scene)
}

func (v *Visit) watchOver(sensed Reasons, input *sim.Input) {
	v.Pause = v.Pause.after(sensed, input.Pressed&action.Pause != 0, v.brief.Attended)
	v.Prompt, v.Calm = v.Pause.remedy(), v.Pause != 0
	if v.assisted.failed && !v.Calm {
		v.Prompt = assistFailure
	}
	switch word, _ := v.Pause.first(); {
	case v.held == 0 && v.Pause != 0:
		v.pausedAt, v.say = v.now, cmp.Or(v.say, phrases.Rest)
		v.log(Event{Kind: Paused, Detail: word})
	case v.held != 0 && v.Pause == 0:
		v.say = v.seen.task // they may have forgotten it
		v.log(Event{Kind: Resumed, Value: v.now - v.pausedAt})
	}
	v.held, v.AskNow = v.Pause, v.seen.task != "" && (v.Distress < 0 || v.Clock-v.ratedAt > askEvery)
	if !v.RestDue && v.seen.task != "" && v.brief.Worn+v.now >= v.brief.Settings.RestAfter*60 {
		v.RestDue = true
		v.log(Event{Kind: RestDue})
	}
	if v.brief.Minutes > 0 && v.Clock >= v.brief.Minutes*60 {
		v.close(ByTimeCap)
	}
}

// seeOut waits behind the calm view for the last rating, if there is anyone to ask for it.
func (v *Visit) seeOut() {
	v.Calm, v.Pause, v.AskNow = true, 0, false
	v.Prompt = "It is over. Type their distress, and Enter. Esc skips it."
	if asks := v.brief.Attended && v.seen.task != ""; !asks && v.now-v.closedAt >= closingTime {
		v.Done = true
	}
}

// Observe logs the step that the scene has just taken.
func (v *Visit) Observe(input *sim.Input, scene *sim.Snapshot) {
	if !input.Hold {
		v.ticks++
		v.Clock = float64(v.ticks) * sim.Step
	}
	if scene.Visitor == nil || !v.started || v.ending != "" {
		return
	}
	if event, due := v.assisted.note(scene.Player.Assisted); due {
		v.log(event)
	}
	if v.follow(scene.Visitor); !input.Hold && v.ticks%(sim.Rate/SampleRate) == 0 {
		v.sample(input, scene)
	}
}

// seen is what has been logged of the patient.
type seen struct {
	task           phrases.Key // that they were last given; empty with no patient
	goods          []int8      // by product
	said           int
	queueing, paid bool
}

// follow logs what the patient has done, and tells them what comes next.
func (v *Visit) follow(p *sim.Visitor) {
	s := &v.seen
	for _, product := range p.Goods {
		s.goods[product]--
	}
	for product, fewer := range s.goods {
		for ; fewer > 0; fewer-- {
			v.log(Event{Kind: PutBack, Detail: market.Products[product].Name})
		}
		for ; fewer < 0; fewer++ {
			v.log(Event{Kind: Took, Detail: market.Products[product].Name})
		}
	}
	clear(s.goods)
	for _, product := range p.Goods {
		s.goods[product]++
	}
	if p.Said != s.said {
		v.log(Event{Kind: Said, Detail: string(p.Saying.Phrase), Value: oneIf(p.Saying.Voice == sim.OwnVoice)})
	}
	queueing := p.Queue.Lane >= 0
	if queueing != s.queueing {
		v.log(Event{Kind: Queued, Value: oneIf(queueing)})
	}
	if p.Queue.Paid && !s.paid {
		v.log(Event{Kind: Paid})
	}
	s.said, s.queueing, s.paid = p.Said, queueing, p.Queue.Paid

	_, wanting := p.NextWanted()
	switch {
	case s.paid && !v.brief.Market.Floor.Grow(1).Contains(p.At):
		v.close(ByArrival)
	case s.paid && s.task != phrases.WayOut:
		s.task, v.say = phrases.WayOut, phrases.WayOut
	case !wanting && s.task == phrases.BuyTheList:
		s.task, v.say = phrases.ListDone, phrases.ListDone
	}
}

func oneIf(truth bool) float64 {
	if truth {
		return 1
	}
	return 0
}

func (v *Visit) sample(input *sim.Input, scene *sim.Snapshot) {
	at, head := scene.Visitor.At, input.Head
	stepped := at.Sub(scene.Player.At.Vec).Rotate(-scene.Player.Heading)
	head.Position[0], head.Position[2] = head.Position[0]-float32(stepped.X), head.Position[2]-float32(stepped.Z)
	v.brief.Log.Sample(Sample{Clock: v.Clock, At: at.On(0), Heading: scene.Player.Heading, Speed: scene.Player.Speed, Head: head, Exercise: input.Exercise})
	if v.ticks%(sim.Rate/SightRate) != 0 {
		return
	}
	for who := range scene.People {
		person := &scene.People[who]
		if !person.Present || person.At.Sub(at).LenSq() > sightRange*sightRange {
			continue
		}
		s := Sighting{Tick: v.ticks / (sim.Rate / SightRate), Who: who, Seed: person.Seed, Outfit: person.Outfit, Activity: person.Activity, At: person.At, Heading: geom.Wrap(person.Heading)}
		if hand := person.Hands[1]; hand.Weight > 0 {
			s.Hand = hand.At
		}
		if carts := scene.Shop.Carts; who < len(carts) && carts[who].Present {
			s.HasCart, s.Cart, s.CartHeading = true, carts[who].At, carts[who].Forward.Heading()
		}
		v.brief.Log.Sight(s)
	}
}

// close ends the visit with a farewell.
func (v *Visit) close(why Ending) {
	if v.ending == "" {
		if event, due := v.assisted.flush(); due {
			v.log(event)
		}
		v.ending, v.closedAt, v.say = why, v.now, phrases.VisitOver
		v.log(Event{Kind: Ended, Detail: string(why)})
		v.Done = v.Done || v.seen.task == ""
	}
}

// Over reports whether the visit has ended, though the last rating may be awaited.
func (v *Visit) Over() bool { return v.ending != "" }

// Stop ends the visit at once.
func (v *Visit) Stop(why Ending) {
	v.close(why)
	v.say, v.Done = "", true
}

func (v *Visit) log(event Event) {
	event.Clock = v.Clock
	v.brief.Log.Event(event)
}
