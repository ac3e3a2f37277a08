package therapy

import (
	"pedal/assets/phrases"
	"pedal/behaviour/guide"
	"pedal/behaviour/mind"
	"pedal/device/action"
	"pedal/internal/sim"
)

// stage is a part of a ride, from putting on the headset to the last question.
type stage uint8

const (
	visiting stage = iota + 1
	preparing
	checkingSight
	checkingHearing
	riding
	closing
	pointing
	recalling
	ordering
	thanking
	done
)

var stages = mind.Chart[stage, *Ride]{
	visiting:        {Step: (*Ride).obey},
	preparing:       {In: visiting, Step: (*Ride).awaitEquipment},
	checkingSight:   {In: visiting, Enter: asks(phrases.Sight), Step: (*Ride).checkSight},
	checkingHearing: {In: visiting, Enter: asks(phrases.Hearing), Step: (*Ride).checkHearing},
	riding:          {In: visiting, Enter: (*Ride).start, Step: (*Ride).ride},
	closing:         {In: visiting, Enter: (*Ride).bidFarewell, Step: (*Ride).close},
	pointing:        {In: visiting, Enter: (*Ride).askToPoint, Step: (*Ride).takePointing},
	recalling:       {In: visiting, Enter: (*Ride).askOfLandmark, Step: (*Ride).takeRecall},
	ordering:        {In: visiting, Enter: (*Ride).askOrder, Step: (*Ride).takeOrder},
	thanking:        {In: visiting, Enter: asks(phrases.Thanks), Step: (*Ride).thank},
	done:            {Enter: func(r *Ride) { r.Done = true }},
}

// Riding reports whether the ride is between its start signal and its end, paused or not.
func (r *Ride) Riding() bool { return r.stage.State == riding }

// Question names the answer that the operator is to take.
type Question string

var questions = [done + 1]Question{checkingSight: "sight", checkingHearing: "hearing", pointing: "pointing", recalling: "landmark", ordering: "order"}

// Question is what the ride is waiting to be told, if anything.
func (r *Ride) Question() Question { return questions[r.stage.State] }

// closingTime is the seconds that the last words stay.
const closingTime = 3.5

func asks(phrase phrases.Key) func(*Ride) {
	return func(r *Ride) { r.ask(guide.Line{Phrase: phrase}) }
}

// obey heeds what ends a ride at any stage.
func (r *Ride) obey() stage {
	switch {
	case r.brief.Limit > 0 && r.scene.Time >= r.brief.Limit-sim.Step/2:
		r.end(ByTimeCap)
		return done
	case !r.pressed(action.End | action.Withdraw):
		return 0
	case r.ending != "":
		return done
	case r.pressed(action.Withdraw):
		r.end(ByPatient)
	default:
		r.end(ByOperator)
	}
	return closing
}

func (r *Ride) awaitEquipment() stage {
	r.input.Guide.Role = guide.Away
	if r.Prompt = r.sensed().remedy(); r.Prompt != "" {
		return 0
	}
	if r.brief.Phase == Practice {
		return checkingSight
	}
	return riding
}

func (r *Ride) checkSight() stage {
	r.Prompt = "Sight: can they read K H R D? Adjust the headset, then press Enter."
	return r.passCheck("sight", checkingHearing)
}

func (r *Ride) checkHearing() stage {
	const repeatEvery = 7 // seconds
	if r.stage.Elapsed > repeatEvery {
		return checkingHearing
	}
	r.Prompt = "Hearing: the guide asks them to raise a hand. Set the volume, then press Enter to let them ride."
	return r.passCheck("hearing", riding)
}

func (r *Ride) passCheck(sense string, next stage) stage {
	if !r.pressed(action.Proceed) {
		return 0
	}
	r.log(Event{Kind: Checked, Detail: sense})
	return next
}

func (r *Ride) start() {
	r.log(Event{Kind: Started})
	r.sample()
	r.input.Guide.Say, r.input.Guide.Role = r.brief.opening(), r.brief.Phase.Role()
}

func (r *Ride) ride() stage {
	r.input.Guide.Role = r.brief.Phase.Role()
	r.carryBack()
	r.watchOver()
	switch {
	case r.progress != nil && r.progress.Arrived:
		r.end(ByArrival)
	case r.brief.TimeCap > 0 && r.Clock >= r.brief.TimeCap:
		r.end(ByTimeCap)
	}
	if r.ending != "" {
		return closing
	}
	if r.Pause != 0 {
		r.input.Guide.Hold = true
		return 0
	}

	if r.input.Hold = false; r.assisted.failed {
		r.Prompt = assistFailure
	}
	if r.brief.Phase == Evaluate {
		return 0
	}
	if r.input.Guide.Hint = r.pressed(action.Hint | action.Prompt); r.pressed(action.Prompt) {
		r.hintFrom = "operator"
	} else {
		r.hintFrom = "rider"
	}
	if r.input.Guide.Map = r.pressed(action.ShowMap); r.input.Guide.Map {
		r.log(Event{Kind: MapShown})
	}
	return 0
}

func (r *Ride) bidFarewell() {
	r.input.Guide.Role, r.Pause = guide.Companion, 0
	r.Calm = r.Calm || r.ending == BySickness
	switch {
	case r.ending != ByArrival:
		r.say(phrases.Farewell)
	case r.brief.Destination == phrases.Landmark{}:
		r.say(phrases.ArrivedHome)
	default:
		r.say(phrases.Arrived)
	}
	r.input.Guide.Cheer = r.ending == ByArrival
	r.coast()
}

// coast brings the bike gently to rest, unless the ride was cut short.
func (r *Ride) coast() {
	r.input.Hold = r.ending != ByArrival && r.ending != ByTimeCap
	r.input.Speed, r.input.Steer, r.input.Brake = 0, 0, 0.6
}

func (r *Ride) close() stage {
	r.coast()
	switch finished := r.ending == ByArrival || r.ending == ByTimeCap; {
	case r.stage.Elapsed < closingTime:
		return 0
	case finished && r.brief.Quiz != nil:
		return pointing
	}
	return done
}

func (r *Ride) thank() stage {
	if r.stage.Elapsed < closingTime {
		return 0
	}
	return done
}
