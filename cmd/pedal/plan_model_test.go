package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pedal/internal/library"
	"pedal/internal/record"
	"pedal/internal/scene/ride"
	"pedal/internal/scene/ride/planning"
	"pedal/internal/session"
	"pedal/internal/testenv"
	"pedal/internal/towns"
	"pedal/world/town/edits"
)

// clinicModel is what a therapist expects a data folder to hold.
type clinicModel struct {
	Patients map[string]patientModel // by code
	Closures []int                   // the numbers of Village's changed streets
}

// patientModel has lists as text, so that it is copied and compared whole.
type patientModel struct {
	Name                        string // no two patients ever have the same
	Consents                    bool
	Landmarks, Rides, Decisions int
	Plans                       int
	Routes                      string // the key and town digest of each route in use, in order
}

func (m clinicModel) clone() clinicModel {
	return clinicModel{maps.Clone(m.Patients), slices.Clone(m.Closures)}
}

func routeMark(key string, town record.Town) string { return key + "/" + town.Digest }

// therapist takes random actions through the commands, and keeps the model in step.
type therapist struct {
	village
	*rand.Rand
	model     clinicModel
	backups   map[string]clinicModel // by file
	erased    map[string]bool        // by name
	withdrawn map[string]bool        // by name
	added     int
	done      map[string]int // counts the actions that took effect
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

var villagePlaces = []string{"Station", "Bakery", "Pharmacy", "Café Noël", "12 High Road"}

// try runs a command that may be refused, which must then change nothing.
func (p *therapist) try(action, words string, more ...string) (output string, worked bool) {
	run := p.run(words+" --json", more...)
	run.start().Wait()
	p.t.Logf("%s %q: %s", words, more, &run.stderr)
	status := run.ProcessState.ExitCode()
	if status != 0 && status != 1 {
		p.t.Fatalf("it ended with %v", run.ProcessState)
	}
	if status == 0 {
		p.done[action]++
	}
	return run.stdout.String(), status == 0
}

func (p *therapist) must(action, words string, more ...string) string {
	output, worked := p.try(action, words, more...)
	if !worked {
		p.t.Fatal("that was refused")
	}
	return output
}

func (p *therapist) act() {
	code := pick(p.Rand, "A", "B")
	patient, exists := p.model.Patients[code]
	switch roll := p.IntN(100); {
	case !exists:
		patient = p.addPatient(code)
	case roll < 22:
		p.changeLandmarks(code, &patient)
	case roll < 32:
		p.changeStreets()
	case roll < 57:
		p.changeRoutes(code, &patient)
	case roll < 70:
		p.rideNext(code, &patient)
	case roll < 78:
		if _, worked := p.try("decide", "plan "+pick(p.Rand, "skip", "repeat")+" --simulated --reason Why "+code); worked {
			patient.Decisions++
		}
	case roll < 81:
		p.must("give", "plan give Usual --restart "+code)
		patient.Plans++
	case roll < 84:
		p.must("withdraw", "patient set --consent=false "+code)
		patient.Consents, p.withdrawn[patient.Name] = false, true
	case roll < 91 || len(p.backups) == 0:
		file := filepath.Join(p.t.TempDir(), "backup.db")
		p.must("backup", "backup", file)
		p.backups[file] = p.model.clone()
	case roll < 97:
		p.restore()
		return
	default:
		p.must("erase", "patient erase --yes "+code)
		p.erased[patient.Name] = true
		delete(p.model.Patients, code)
		return
	}
	p.model.Patients[code] = patient
}

func (p *therapist) addPatient(code string) patientModel {
	p.added++
	name := fmt.Sprint("Patient", p.added)
	p.must("add", "patient add --consent --name "+name, code)
	p.must("add", "landmark home --town Village --patient "+code, "12 High Road")
	p.must("add", "plan give Usual --town Village --from Station "+code)
	first := p.plan(code).Routes[0]
	return patientModel{Name: name, Consents: true, Landmarks: 1, Plans: 1, Routes: routeMark(first.RouteKey, first.Town)}
}

func (p *therapist) changeLandmarks(code string, patient *patientModel) {
	place := pick(p.Rand, villagePlaces...)
	change := pick(p.Rand, []string{"home", place}, []string{"home", place}, []string{"rename", place, pick(p.Rand, "Station", "Home", "Gran's")},
		[]string{"remove", place}, []string{"undo"}, []string{"undo", "1"})
	if _, worked := p.try("landmark", "landmark "+change[0]+" --town Village --patient "+code, change[1:]...); worked && change[0] == "undo" {
		patient.Landmarks--
	} else if worked {
		patient.Landmarks++
	}
}

func (p *therapist) changeStreets() {
	if len(p.model.Closures) > p.IntN(3) {
		p.must("street", "street undo --town Village")
		p.model.Closures = p.model.Closures[:len(p.model.Closures)-1]
	} else if output, worked := p.try("street", "street close --town Village", pick(p.Rand, lowRoadEast, highRoadFar, "47.000800,-19.999209", "47.000250,-19.999209")); worked {
		p.model.Closures = append(p.model.Closures, decoded[towns.StreetChange](p.t, output).Number)
	}
}

// changeRoutes adds, removes or updates a route, and expects every other to stay.
func (p *therapist) changeRoutes(code string, patient *patientModel) {
	before, routes := p.plan(code), strings.Fields(patient.Routes)
	newest := func(output string) string {
		after := decoded[planning.Progress](p.t, output).Routes
		return routesInUse(after[len(after)-1:])
	}
	turnOf := func(number int) int { return slices.Index(routes, routesInUse(before.Routes[number-1:number])) }
	switch {
	case len(before.Affected) > 0 && p.IntN(4) > 0:
		number := pick(p.Rand, before.Affected...).Route
		if output, worked := p.try("update", fmt.Sprint("plan update ", code, " ", number)); worked {
			routes[turnOf(number)] = newest(output)
		}
	case len(routes) > p.IntN(4):
		number := 1 + p.IntN(len(before.Routes))
		if _, worked := p.try("remove", fmt.Sprint("plan remove ", code, " ", number)); worked {
			routes = slices.Delete(routes, turnOf(number), turnOf(number)+1)
		}
	default:
		if output, worked := p.try("route", "plan route --town Village "+code, "--from", pick(p.Rand, villagePlaces...), "--to", pick(p.Rand, "Home", "Bakery")); worked {
			routes = append(routes, newest(output))
		}
	}
	patient.Routes = strings.Join(routes, " ")
}

func routesInUse(routes []record.Journey) string {
	var marks []string
	for _, way := range planning.InUse(routes) {
		marks = append(marks, routeMark(way.RouteKey, way.Town))
	}
	return strings.Join(marks, " ")
}

func (p *therapist) rideNext(code string, patient *patientModel) {
	next := p.plan(code).Next
	if next == nil {
		return
	}
	p.must("ride", quickRide+code)
	rode := p.rides(code)[patient.Rides]
	if mark := routeMark(rode.RouteKey, rode.Town); mark != routeMark(next.Journey.RouteKey, next.Journey.Town) || !strings.Contains(patient.Routes, mark) {
		p.t.Fatalf("it rode %s; next was %+v, of %s", mark, next, patient.Routes)
	}
	patient.Rides++
}

type listedChange struct{ Effect, Kind, Patient, Name string }

// restore expects the backup's data, less erasures and withdrawn consent, and every difference to be listed.
func (p *therapist) restore() {
	file := pick(p.Rand, slices.Sorted(maps.Keys(p.backups))...)
	listed := decoded[struct{ Changes []listedChange }](p.t, p.must("restore", "restore", file)).Changes
	before, after := p.model, p.backups[file].clone()
	maps.DeleteFunc(after.Patients, func(_ string, patient patientModel) bool { return p.erased[patient.Name] })
	needs := func(differs bool, kind, whose string) {
		lists := func(c listedChange) bool {
			return c.Effect != "keeps" && strings.Contains(c.Kind, kind) && (c.Patient == whose || c.Name == whose)
		}
		if differs && !slices.ContainsFunc(listed, lists) {
			p.t.Fatalf("the restore did not list the %s of %s: %+v", kind, whose, listed)
		}
	}
	for _, code := range []string{"A", "B"} {
		old, restored := before.Patients[code], after.Patients[code]
		if p.withdrawn[restored.Name] {
			restored.Consents = false
			after.Patients[code] = restored
		}
		needs(old.Name != restored.Name, "patient", code)
		needs(old.Consents != restored.Consents, "consent", code)
		needs(old.Landmarks != restored.Landmarks, "landmarks", code)
		needs(old.Rides != restored.Rides, "session", code)
		needs(old.Plans != restored.Plans || old.Routes != restored.Routes || old.Decisions != restored.Decisions, "plan", code)
	}
	needs(!slices.Equal(before.Closures, after.Closures), "street", "Village")
	p.model = after
}

// observe reads what the data folder holds, and sees that each next ride can start.
func (p *therapist) observe() clinicModel {
	ok := func(err error) {
		p.t.Helper()
		if err != nil {
			p.t.Fatal(err)
		}
	}
	store, err := record.Open(p.data)
	ok(err)
	defer store.Close()
	path, err := library.Towns(p.data).Path("Village")
	ok(err)
	streets, err := towns.ListStreets(towns.StreetOptions{Data: p.data, Town: path})
	ok(err)
	seen := clinicModel{Patients: map[string]patientModel{}}
	for _, change := range streets.Changes {
		seen.Closures = append(seen.Closures, change.Number)
	}
	everyone, err := store.Patients()
	ok(err)
	for _, patient := range everyone {
		data, err := store.Landmarks(patient.Code)
		ok(err)
		landmarks, err := edits.Unmarshal(data)
		ok(err)
		plans, err := store.Assignments(patient.Code)
		ok(err)
		progress, err := planning.ShowPlan(planning.Options{Store: store, Code: patient.Code, Simulated: true})
		ok(err)
		if progress.Next != nil {
			_, err := session.Prepare(p.t.Context(), store, ride.Options{Options: session.Options{Patient: patient.Code, Simulated: "perfect"}})
			store.Release()
			ok(err)
		}
		seen.Patients[patient.Code] = patientModel{
			patient.Name, patient.Consents(), len(landmarks), patient.Sessions, len(progress.Decisions), len(plans), routesInUse(progress.Routes),
		}
	}
	return seen
}

func TestATherapistsActionsChangeOnlyWhatTheyAsk(t *testing.T) {
	t.Parallel()
	const actions = 80
	done := map[string]int{}
	for seed := range uint64(testenv.Runs(2, 30)) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			p := &therapist{
				village: newVillage(t, t.TempDir()), Rand: rand.New(rand.NewPCG(seed, 0)), model: clinicModel{Patients: map[string]patientModel{}},
				backups: map[string]clinicModel{}, erased: map[string]bool{}, withdrawn: map[string]bool{}, done: done,
			}
			for range actions {
				p.act()
				if seen := p.observe(); !maps.Equal(seen.Patients, p.model.Patients) || !slices.Equal(seen.Closures, p.model.Closures) {
					t.Fatalf("the records hold\n%+v\nwant\n%+v", seen, p.model)
				}
			}
		})
	}
	t.Log(done)
	for _, action := range strings.Fields("landmark street route remove update give ride decide withdraw backup restore erase") {
		if done[action] == 0 {
			t.Errorf("no sequence had a successful %q", action)
		}
	}
}
