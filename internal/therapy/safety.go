package therapy

import (
	"pedal/assets/phrases"
	"pedal/behaviour/guide"
	"pedal/device/action"
)

// Reasons is why a ride is paused; 0 while it runs.
type Reasons uint16

const (
	byOperator Reasons = 1 << iota
	bySickness
	byBike
	byHeadset
	byTracking
	bySteering
	byController
	byHeartRate
	byHeartSignal
	byCalm

	// byEquipment are those that a sensor gives, and no key takes away.
	byEquipment = byBike | byHeadset | byTracking | bySteering | byController | byHeartRate | byHeartSignal
)

// reasons are in the order in which the operator should deal with them.
var reasons = [...]struct {
	Reasons
	fault        action.Faults
	word, remedy string
}{
	{byHeartRate, 0, heartRateWord, "Their heart rate is above its ceiling. Let them rest; Esc ends the ride."},
	{byHeadset, action.HeadsetAway, "headset", "The headset is off, unplugged or showing its menu. Put it on, or close the menu."},
	{byTracking, action.TrackingLost, "tracking", "The headset has lost its place. Turn on more light, and uncover its cameras."},
	{byBike, action.BikeSilent, "bike", "The bike is silent. Check its cable, or that it is switched on."},
	{bySteering, action.SteeringBroken, "steering", "The handlebar reads as a loose wire would. Check the wires of its sensor."},
	{byController, action.ControllerLost, "controller", "The controller on the handlebar is asleep. Press one of its buttons, and check its battery."},
	{byHeartSignal, 0, "heart_signal", "There is no heart rate. Check that the strap is on, damp and charged."},
	{bySickness, 0, "sickness", "Paused: they feel unwell. Space goes on once they feel better; Esc ends it."},
	{byCalm, 0, "calm", "Calm: the shop is empty. Space goes back in; Esc ends."},
	{byOperator, 0, "operator", "Paused. Space goes on; Esc ends it."},
}

const heartRateWord = "heart_rate"

// sensed is what the sensors hold the ride for now.
func (r *Ride) sensed() Reasons {
	return faultReasons(r.input.Faults) | r.brief.Settings.heartReasons(r.input.Exercise.Heart, r.Pause)
}

func faultReasons(faults action.Faults) (set Reasons) {
	for _, reason := range reasons {
		if faults&reason.fault != 0 {
			set |= reason.Reasons
		}
	}
	return set
}

func (set Reasons) first() (word, remedy string) {
	for _, reason := range reasons {
		if set&reason.Reasons != 0 {
			return reason.word, reason.remedy
		}
	}
	return "", ""
}

func (set Reasons) remedy() string {
	_, remedy := set.first()
	return remedy
}

// after is the reasons one step later, given the sensors and whether the operator pressed Pause.
func (set Reasons) after(sensed Reasons, pressed, attended bool) Reasons {
	next := set&^byEquipment | sensed
	if set&byEquipment != 0 && next&byEquipment == 0 && attended {
		next |= byOperator // a mended fault must not set a patient moving unawares
	}
	switch {
	case !pressed:
		return next
	case set != 0 && set&byEquipment == 0:
		return next & byEquipment
	}
	return next | byOperator
}

// watchOver keeps the pause, the sickness ratings and the time in the headset.
func (r *Ride) watchOver() {
	was := r.Pause
	r.Pause = was.after(r.sensed(), r.pressed(action.Pause), r.brief.Attended)
	r.takeRating()

	r.Prompt, r.Calm = r.Pause.remedy(), r.Pause != 0
	switch {
	case was == 0 && r.Pause != 0:
		r.pausedAt = r.scene.Time
		r.logReason(Paused, r.Pause)
		r.ask(guide.Line{Phrase: phrases.Rest})
	case was != 0 && r.Pause == 0:
		r.log(Event{Kind: Resumed, Value: r.scene.Time - r.pausedAt})
		r.input.Guide.Say = r.brief.opening() // they may have forgotten the task
	case r.Pause&^was&byEquipment != 0:
		r.logReason(Faulted, r.Pause&^was&byEquipment)
	}

	if !r.RestDue && r.brief.Worn+r.scene.Time >= r.brief.Settings.RestAfter*60 {
		r.RestDue = true
		r.log(Event{Kind: RestDue})
	}
}

func (r *Ride) logReason(kind EventKind, set Reasons) {
	event := Event{Kind: kind}
	if event.Detail, _ = set.first(); event.Detail == heartRateWord {
		event.Value = r.input.Exercise.Heart.Value
	}
	r.log(event)
}

// takeRating reads a sickness rating as the operator types it.
func (r *Ride) takeRating() {
	if r.Rating = typeDigit(r.Rating, r.input.Typed, worstRating); r.input.Typed == '\n' && r.Rating >= 0 {
		r.log(Event{Kind: Rated, Value: float64(r.Rating)})
		if r.Rating >= stopRating {
			r.end(BySickness)
		} else if r.Rating >= pauseRating {
			r.Pause |= bySickness
		}
		r.Rating = -1
	}
}

// typeDigit is a rating after one more key; -1 is none.
func typeDigit(rating int, key rune, worst int) int {
	switch {
	case key == '\b':
		return -1
	case key < '0' || key > '9':
		return rating
	}
	// A digit that would run off the scale starts a new number.
	if rating = max(rating, 0)*10 + int(key-'0'); rating > worst {
		return rating % 10
	}
	return rating
}
