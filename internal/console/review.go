package console

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"pedal/internal/clinic"
	"pedal/internal/record"
	"pedal/internal/record/report"
)

// walkLimit is a day of GPS fixes, many times over.
const walkLimit = 64 << 20

func (c *Console) reviewRoutes() {
	c.handle("GET /review", shows("Review", "review", c.reviewPage("replay")))
	c.handle("GET /review/curve", shows("Review", "curve", c.reviewPage("curve")))
	c.handle("GET /review/report", shows("Review", "report", c.reviewPage("report")))
	c.handle("GET /patients/{code}/report", c.showReport)
	c.handle("POST /patients/{code}/report", c.accepts(c.saveReport))
	c.handle("GET /rides/{id}/chart", answers(ofRide(c, clinic.RideChart)))
	c.handle("GET /rides/{id}/trace", answers(ofRide(c, clinic.TraceRide)))
	c.handle("POST /walks", c.acceptsFiles(walkLimit, c.addWalk))
}

func ofRide[R any](c *Console, read func(data string, id int64) (R, error)) func(*http.Request) (R, error) {
	return func(r *http.Request) (none R, _ error) {
		id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
		if err != nil {
			return none, errNoPage
		}
		return read(c.data, id)
	}
}

type reviewView struct {
	Tab      string
	Patients []record.Listed
	Code     string // empty with no patients

	Ride   *clinic.PastRide // the one that is replayed
	Groups []rideGroup
	Curves []report.Curve
}

// rideGroup is rides that can be laid over each other, newest first.
type rideGroup struct {
	Title string
	Rides []clinic.PastRide
	Open  bool // it holds the ride that is replayed
	key   string
}

func (c *Console) reviewPage(tab string) func(*http.Request) (page[reviewView], error) {
	return func(r *http.Request) (page[reviewView], error) {
		list, err := clinic.ListPatients(clinic.ListOptions{Data: c.data})
		v := reviewView{Tab: tab, Patients: list.Patients}
		if len(list.Patients) == 0 {
			return page[reviewView]{"Review", v}, err
		}
		latest := slices.MaxFunc(list.Patients, func(a, b record.Listed) int { return a.LastRide.Compare(b.LastRide) })
		patient, err := clinic.ShowPatient(c.patient(cmp.Or(r.FormValue("patient"), latest.Code)))
		if v.Code = patient.Code; err == nil && tab == "curve" {
			var rides []record.Ride
			for _, past := range patient.Rides {
				rides = append(rides, past.Ride)
			}
			v.Curves, err = report.Curves(rides)
		}
		v.group(slices.Concat(patient.Rides, patient.Visits), r.FormValue("ride"))
		return page[reviewView]{"Review", v}, err
	}
}

func (v *reviewView) group(rides []clinic.PastRide, wanted string) {
	rides = slices.DeleteFunc(rides, func(ride clinic.PastRide) bool { return ride.Score == nil })
	slices.SortStableFunc(rides, func(a, b clinic.PastRide) int { return cmp.Or(b.Started.Compare(a.Started), cmp.Compare(b.ID, a.ID)) })
	chosen := max(slices.IndexFunc(rides, func(ride clinic.PastRide) bool { return fmt.Sprint(ride.ID) == wanted }), 0)
	for n, ride := range rides {
		title := report.Journey(ride.From, ride.To, ride.Via)
		key := fmt.Sprint(ride.From, ride.Via, ride.To, ride.Town.Centre) // tracks are in metres from a town's centre
		if visit := ride.Ride.Visit; visit != nil {
			title, key = "Supermarket: "+visit.Shop, visit.Shop
		} else if ride.To == "" {
			title = capital(report.Kind(ride.Ride)) + " from " + title
		}
		i := slices.IndexFunc(v.Groups, func(g rideGroup) bool { return g.key == key })
		if i < 0 {
			i, v.Groups = len(v.Groups), append(v.Groups, rideGroup{Title: title, key: key})
		}
		if v.Groups[i].Rides = append(v.Groups[i].Rides, ride); n == chosen {
			v.Ride, v.Groups[i].Open = &ride, true
		}
	}
}

// showReport serves the page that 'pedal report' writes. It may use its own style sheet, and nothing else.
func (c *Console) showReport(w http.ResponseWriter, r *http.Request) error {
	composed, err := clinic.ComposeReport(c.patient(r.PathValue("code")))
	var text bytes.Buffer
	if err == nil {
		err = composed.Write(&text)
	}
	if err != nil {
		return showTrouble(w, r, "Review", err)
	}
	_, style, _ := bytes.Cut(text.Bytes(), []byte("<style>"))
	style, _, _ = bytes.Cut(style, []byte("</style>"))
	sum := sha256.Sum256(style)
	w.Header().Set("Content-Security-Policy", fmt.Sprintf(
		"default-src 'none'; style-src 'sha256-%s'; form-action 'none'; base-uri 'none'; frame-ancestors 'self'", base64.StdEncoding.EncodeToString(sum[:])))
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = text.WriteTo(w) // the browser has gone
	return nil
}

func (c *Console) saveReport(f *form) (done, error) {
	code := f.PathValue("code")
	return c.startJob(f, "Writing the report…", func(ctx context.Context, _ func(string)) (done, error) {
		file, err := c.offer(plainName(code)+"-report.html", func(path string) error {
			_, err := inChild[struct{}](ctx, c, nil, "report", "--output="+path, "--", code)
			return err
		})
		return done{File: file, Say: "The report is in your downloads. Its maps can show where the patient lives.", Stay: true}, err
	})
}

func (c *Console) addWalk(f *form) (done, error) {
	file, beside := f.file("walk"), f.whole("beside")
	if f.err != nil {
		return done{}, f.err
	}
	return c.startJob(f, "Scoring the walk…", func(ctx context.Context, _ func(string)) (done, error) {
		walk, err := inChild[clinic.RideResult](ctx, c, nil, "score", fmt.Sprint("--beside=", beside), "--", file.Path)
		return done{
			Say: "The walk is scored, and kept with the rides.", Go: fmt.Sprintf("/review?patient=%s&ride=%d&over=%d", url.QueryEscape(walk.Patient), walk.ID, beside),
		}, file.named("walk", err)
	})
}
