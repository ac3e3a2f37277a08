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

	"pedal/internal/patients"
	"pedal/internal/record"
	"pedal/internal/scene/ride/ridereport"
	"pedal/internal/session"
)

// walkLimit is a day of GPS fixes, many times over.
const walkLimit = 64 << 20

func (c *Console) reviewRoutes() {
	c.handle("GET /review", shows("Review", "review", c.reviewPage("replay")))
	c.handle("GET /review/curve", shows("Review", "curve", c.reviewPage("curve")))
	c.handle("GET /review/report", shows("Review", "report", c.reviewPage("report")))
	c.handle("GET /patients/{code}/report", c.showReport)
	c.handle("POST /patients/{code}/report", c.accepts(c.saveReport))
	c.handle("GET /rides/{id}/chart", answers(ofSession(c, c.scenes.Map)))
	c.handle("GET /rides/{id}/trace", answers(ofSession(c, c.scenes.Trace)))
	c.handle("POST /rides/sickness", c.accepts(c.rateSickness))
	c.handle("POST /walks", c.acceptsFiles(walkLimit, c.addWalk))
}

func ofSession[R any](c *Console, read func(*record.Store, int64) (R, error)) func(*http.Request) (R, error) {
	return func(r *http.Request) (none R, _ error) {
		id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
		if err != nil {
			return none, errNoPage
		}
		return read(c.store, id)
	}
}

type reviewView struct {
	Tab      string
	Patients []record.Listed
	Code     string // empty with no patients

	Replayed *session.Summary
	Noun     string // for it
	Groups   []sessionGroup
	Curves   []ridereport.Curve
}

// sessionGroup is sessions that can be laid over each other, newest first.
type sessionGroup struct {
	Title    string
	Sessions []session.Summary
	Open     bool // it holds the one that is replayed
	key      string
}

func (c *Console) reviewPage(tab string) func(*http.Request) (page[reviewView], error) {
	return func(r *http.Request) (page[reviewView], error) {
		list, err := patients.List(c.store, "")
		v := reviewView{Tab: tab, Patients: list.Patients}
		if len(list.Patients) == 0 {
			return page[reviewView]{"Review", v}, err
		}
		latest := slices.MaxFunc(list.Patients, func(a, b record.Listed) int { return a.Latest.Compare(b.Latest) })
		patient, err := patients.Show(c.store, c.scenes, cmp.Or(r.FormValue("patient"), latest.Code))
		v.Code = patient.Code
		if err == nil && tab == "curve" {
			v.Curves, err = ridereport.Curves(c.store, v.Code)
		}
		v.group(patient.Histories, r.FormValue("ride"))
		return page[reviewView]{"Review", v}, err
	}
}

func (v *reviewView) group(histories []patients.History, wanted string) {
	var all []session.Summary
	nouns := map[string]string{}
	for _, history := range histories {
		all, nouns[history.Name] = append(all, history.Sessions()...), history.Noun
	}
	all = slices.DeleteFunc(all, func(s session.Summary) bool { return s.RawScore == nil })
	slices.SortStableFunc(all, func(a, b session.Summary) int { return cmp.Or(b.Started.Compare(a.Started), cmp.Compare(b.ID, a.ID)) })
	chosen := max(slices.IndexFunc(all, func(s session.Summary) bool { return fmt.Sprint(s.ID) == wanted }), 0)
	for n, s := range all {
		key := s.Scene + " " + s.Place
		i := slices.IndexFunc(v.Groups, func(g sessionGroup) bool { return g.key == key })
		if i < 0 {
			i, v.Groups = len(v.Groups), append(v.Groups, sessionGroup{Title: s.Group, key: key})
		}
		v.Groups[i].Sessions = append(v.Groups[i].Sessions, s)
		if n == chosen {
			v.Replayed, v.Noun, v.Groups[i].Open = &s, nouns[s.Scene], true
		}
	}
}

// showReport serves the page that 'pedal report' writes. It may use its own style sheet, and nothing else.
func (c *Console) showReport(w http.ResponseWriter, r *http.Request) error {
	composed, err := patients.ComposeReport(c.store, c.scenes, r.PathValue("code"))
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
			_, err := runChild[struct{}](ctx, c, nil, "report", "--output="+path, "--", code)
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
		walk, err := runChild[scoredWalk](ctx, c, nil, "score", fmt.Sprint("--beside=", beside), "--", file.Path)
		say := "The walk is scored, and kept with the rides."
		if walk.KeptBefore {
			say = fmt.Sprintf("This walk is in the record already, as walk %d. Nothing was added.", walk.ID)
		}
		return done{Say: say, Go: fmt.Sprintf("/review?patient=%s&ride=%d&over=%d", url.QueryEscape(walk.Patient), walk.ID, beside)}, file.named("walk", err)
	})
}

// scoredWalk is what the page needs of the output of 'pedal score'.
type scoredWalk struct {
	ID         int64  `json:"id"`
	Patient    string `json:"patient"`
	KeptBefore bool   `json:"kept_before"`
}

func (c *Console) rateSickness(f *form) (done, error) {
	id, rating := f.whole("ride"), f.whole("sickness")
	if f.err != nil {
		return done{}, f.err
	} else if f.text("sickness") == "" {
		return done{}, refusef("sickness", "type their rating, from 0 to 20")
	}
	rated, err := patients.RateSickness(c.store, int64(id), rating)
	return done{Say: told(rated.WriteText)}, blame(err, "sickness is", "sickness")
}
