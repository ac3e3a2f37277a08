package export

import (
	"cmp"
	"slices"
	"strconv"

	"pedal/internal/record"
	"pedal/internal/therapy"
)

// visitKey starts every table that has rows about visits to the supermarket.
var visitKey = columns[*ride]{
	rideKey[0],
	{"visit_id", "", "The visit's number in the clinic's records, which rides share.", rideKey[1].cell, ""},
	{"simulated", "", "True if a scripted patient made it, and not a person.", rideKey[2].cell, ""},
}

func whole(n *int) string { return optional(n, strconv.Itoa) }

var visitColumns = slices.Concat(visitKey, columns[*ride]{
	{"group", "", "The patient's study group.", func(r *ride) string { return text(r.patient.Group) }, ""},
	{"visit_number", "", "Its place among this patient's visits in the export, from 1.", func(r *ride) string { return strconv.Itoa(r.number) }, ""},
	{"day", "days", "Calendar days since the first of those visits.", func(r *ride) string { return strconv.Itoa(r.day) }, ""},
	{"started", "", "When it started (ISO 8601, with the offset).", func(r *ride) string { return moment(r.Started) }, Dates},
	{"voided", "", "True if the therapist voided it.", func(r *ride) string { return strconv.FormatBool(r.Void != "") }, Voided},
	{"ladder_step", "", "Its step in the patient's ladder, from 1.", func(r *ride) string { return positive(r.Visit.Step) }, ""},
	{"title", "", "The step's title.", func(r *ride) string { return text(r.Visit.Title) }, Notes},
	{"shop", "", "The layout's name.", func(r *ride) string { return text(r.Visit.Shop) }, Places},
	{"display", "", "headset, window, offscreen or none.", func(r *ride) string { return r.Display }, ""},
	{"travel", "", "How they got about in a headset: teleport, smooth or hold.", func(r *ride) string { return r.Visit.Travel }, ""},
	{"standing", "", "True if they stood.", func(r *ride) string { return strconv.FormatBool(r.Visit.Standing) }, ""},
	{"assistance", "", "The help with steering: off, or its kind and strength.", func(r *ride) string { return r.Assistance }, ""},
	{"start", "", "outside or inside.", func(r *ride) string { return string(r.Visit.Start) }, ""},
	{"crowd", "", "Shoppers at the start. Later turns of this and the next three dials are in visit_events.", func(r *ride) string { return strconv.Itoa(r.Visit.Crowd) }, ""},
	{"noise", "", "The dial at the start, 0 to 100.", func(r *ride) string { return number(r.Visit.Noise) }, ""},
	{"nearness", "", "The dial at the start, 0 to 100.", func(r *ride) string { return number(r.Visit.Nearness) }, ""},
	{"staring", "", "The dial at the start, 0 to 100.", func(r *ride) string { return number(r.Visit.Staring) }, ""},
	{"score_version", "", "The version of the measures' definitions.", func(r *ride) string { return strconv.Itoa(r.Score.Version) }, ""},
	{"ended_by", "", "arrival (paid and left), time_cap, patient, operator, sickness, fault or interruption.", func(r *ride) string { return string(*r.Score.EndedBy) }, ""},
	{"duration_s", "s", "Time, without pauses.", func(r *ride) string { return optional(r.Score.Duration, number) }, ""},
	{"distance_m", "m", "Distance covered, teleports included.", func(r *ride) string { return number(r.Score.Distance) }, ""},
	{"pauses", "", "Times that it was paused or calmed.", func(r *ride) string { return whole(r.Score.Pauses) }, ""},
	{"sickness_peak", "", "The highest sickness rating, 0 to 20.", func(r *ride) string { return whole(r.Score.SicknessPeak) }, ""},
}, borrowed(columns[*therapy.VisitScore]{
	{"items_right", "", "Lines of the list that they had at the end.", func(s *therapy.VisitScore) string { return whole(s.Right) }, ""},
	{"items_wrong", "", "Other items that they had at the end.", func(s *therapy.VisitScore) string { return whole(s.Wrong) }, ""},
	{"items_missed", "", "Lines of the list that they lacked at the end.", func(s *therapy.VisitScore) string { return whole(s.Missed) }, ""},
	{"checked_out", "", "True if they paid.", func(s *therapy.VisitScore) string { return optional(s.Paid, strconv.FormatBool) }, ""},
	{"queueing_s", "s", "Time in queues.", func(s *therapy.VisitScore) string { return number(s.Queueing) }, ""},
	{"within_1_2_m_mean", "", "People within 1.2 m, on average.", func(s *therapy.VisitScore) string { return number(s.Personal.Mean) }, ""},
	{"within_1_2_m_peak", "", "The most people within 1.2 m at once.", func(s *therapy.VisitScore) string { return whole(&s.Personal.Peak) }, ""},
	{"within_1_2_m_s", "s", "Time with anyone within 1.2 m.", func(s *therapy.VisitScore) string { return number(s.Personal.Time) }, ""},
	{"within_3_6_m_mean", "", "People within 3.6 m, on average.", func(s *therapy.VisitScore) string { return number(s.Social.Mean) }, ""},
	{"within_3_6_m_peak", "", "The most people within 3.6 m at once.", func(s *therapy.VisitScore) string { return whole(&s.Social.Peak) }, ""},
	{"within_3_6_m_s", "s", "Time with anyone within 3.6 m.", func(s *therapy.VisitScore) string { return number(s.Social.Time) }, ""},
	{"distress_start", "", "The first rating, 0 to 100, if in the first minute.", func(s *therapy.VisitScore) string { return whole(s.DistressStart) }, ""},
	{"distress_peak", "", "The highest rating.", func(s *therapy.VisitScore) string { return whole(s.DistressPeak) }, ""},
	{"distress_end", "", "The last rating, if in the last minute or afterwards.", func(s *therapy.VisitScore) string { return whole(s.DistressEnd) }, ""},
	{"assists", "", "Times that steering assistance acted.", func(s *therapy.VisitScore) string { return whole(&s.Assists) }, ""},
	{"calms", "", "Times that the calm key was used.", func(s *therapy.VisitScore) string { return whole(&s.Calms) }, ""},
}, func(r *ride) *therapy.VisitScore { return r.Score.Visit }), smoothnessColumns)

type visitEvent struct {
	visit *ride
	therapy.Event
}

var visitEventColumns = slices.Concat(borrowed(visitKey, func(e visitEvent) *ride { return e.visit }), columns[visitEvent]{
	{"t_s", "s", "Time on the visit's clock.", func(e visitEvent) string { return number(e.Clock) }, ""},
	{"event", "", "start, end, pause, resume, rest_due, dial, event, distress, sickness, calm, assist, assist_off, listed, took, put_back, queue, paid or said.", func(e visitEvent) string { return string(e.Kind) }, ""},
	{"detail", "", "The dial, event, product, line or reason.", func(e visitEvent) string { return e.Detail }, ""},
	{"value", "", "A dial's setting or a rating. For event and queue, 1 begins and 0 ends; for said, 1 is the patient's own line.", func(e visitEvent) string { return number(e.Value) }, ""},
})

// company is one second of a visit.
type company struct {
	visit                    *ride
	second, personal, social int
}

var companyColumns = slices.Concat(borrowed(visitKey, func(c company) *ride { return c.visit }), columns[company]{
	{"t_s", "s", "Time on the visit's clock.", func(c company) string { return whole(&c.second) }, ""},
	{"within_1_2_m", "", "People within 1.2 m of the patient.", func(c company) string { return whole(&c.personal) }, ""},
	{"within_3_6_m", "", "People within 3.6 m of the patient.", func(c company) string { return whole(&c.social) }, ""},
})

func (j *job) gatherVisits(cohort Cohort, p *patient) error {
	if cohort.Visits == nil || j.Format != CSV {
		return nil
	}
	visits, err := cohort.Visits(p.Code)
	visits = slices.DeleteFunc(visits, j.leavesOut)
	for i, stored := range visits {
		j.visits = append(j.visits, &ride{Ride: stored, patient: p, number: i + 1, day: max(record.DaysBetween(visits[0].Started, stored.Started), 0)})
	}
	j.Visits = len(j.visits)
	return err
}

// writeVisits adds three tables, if anyone has been to the supermarket.
func (j *job) writeVisits(book *[]entry) error {
	if len(j.visits) == 0 {
		return nil
	}
	return cmp.Or(
		writeTable(j, book, "visits", visitColumns, each(j.visits)),
		writeTable(j, book, "visit_events", visitEventColumns, j.visitEvents),
		writeTable(j, book, "visit_people", companyColumns, j.company))
}

func (j *job) visitEvents(add func(visitEvent)) error {
	for _, visit := range j.visits {
		events, err := j.store.Events(visit.ID)
		if err != nil {
			return err
		}
		for _, e := range events {
			add(visitEvent{visit, e})
		}
	}
	return nil
}

func (j *job) company(add func(company)) error {
	for _, visit := range j.visits {
		track, err := j.track(visit)
		if err != nil {
			return err
		}
		personal, social := track.PeopleWithin(therapy.PersonalSpace), track.PeopleWithin(therapy.SocialSpace)
		for i := 0; i < len(personal); i += therapy.SightRate {
			add(company{visit, i / therapy.SightRate, personal[i], social[i]})
		}
	}
	return nil
}
