package export

import (
	"cmp"
	"io"
	"slices"

	"pedal/internal/record"
	"pedal/internal/therapy"
)

const ridesFile = "rides.csv"

// entry is a row of the codebook.
type entry struct{ table, name, unit, about string }

var codebookColumns = columns[entry]{
	{name: "table", cell: func(e entry) string { return e.table }},
	{name: "column", cell: func(e entry) string { return e.name }},
	{name: "unit", cell: func(e entry) string { return e.unit }},
	{name: "description", cell: func(e entry) string { return e.about }},
}

func (j *job) writeCSV() error {
	var book []entry
	err := cmp.Or(
		writeTable(j, &book, "patients", patientColumns, each(j.patients)),
		writeTable(j, &book, "rides", rideColumns, each(slices.Collect(j.rides))),
		writeTable(j, &book, "choices", choiceColumns, j.choices),
		writeTable(j, &book, "events", eventColumns, j.events),
		j.writeVisits(&book))
	if err == nil && j.Include.has(Notes) {
		err = writeTable(j, &book, "notes", noteColumns, j.notes)
	}
	if err == nil && j.Include.has(Coordinates) {
		err = writeTable(j, &book, "tracks", slices.Concat(keyed[*therapy.Sample](), motionColumns()), j.samples)
	}
	if err != nil {
		return err
	}
	return j.file("codebook.csv", func(w io.Writer) error { return codebookColumns.write(w, commas, each(book)) })
}

// writeTable writes one CSV file, and adds its columns to the codebook.
func writeTable[Row any](j *job, book *[]entry, name string, all columns[Row], source rows[Row]) error {
	allowed := all.allowed(j.Include)
	for _, c := range allowed {
		*book = append(*book, entry{name, c.name, c.unit, c.about})
	}
	return j.file(name+".csv", func(w io.Writer) error { return allowed.write(w, commas, source) })
}

func (j *job) choices(add func(choice)) error {
	for r := range j.rides {
		for _, passing := range r.Score.Choices {
			add(choice{r, passing})
		}
	}
	return nil
}

func (j *job) events(add func(event)) error {
	for r := range j.rides {
		events, err := j.store.Events(r.ID)
		if err := cmp.Or(err, j.ctx.Err()); err != nil {
			return err
		}
		j.eventsOf(r, events)(add)
	}
	return nil
}

// eventsOf leaves the turn out of a direction, since a list of turns and times
// draws the streets.
func (j *job) eventsOf(r *ride, events []therapy.Event) rows[event] {
	return func(add func(event)) error {
		for _, e := range events {
			if e.Kind == therapy.Directed && !j.Include.has(Coordinates) {
				e.Detail = ""
			}
			add(event{r, e})
		}
		return nil
	}
}

func (j *job) samples(add func(sample)) error {
	for r := range j.rides {
		track, err := j.track(r)
		if err != nil {
			return err
		}
		samplesOf(r, track)(add)
	}
	return nil
}

func (j *job) notes(add func(note)) error {
	for _, p := range j.patients {
		notes, err := j.store.Notes(p.Code)
		if err != nil {
			return err
		}
		for _, n := range notes {
			if n.Ride == 0 || slices.ContainsFunc(p.rides, func(r *ride) bool { return r.ID == n.Ride }) {
				add(note{p, n, "note"})
			}
		}
		for _, r := range p.rides {
			if r.Void != "" {
				add(note{p, record.Note{Ride: r.ID, Written: r.Started, Text: r.Void}, "void"})
			}
		}
	}
	return nil
}
