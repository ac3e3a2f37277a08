package questionnairepages

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"pedal/internal/console/patientpages"
	"pedal/internal/console/web"
	"pedal/internal/questionnaire"
	"pedal/internal/record/calendar"
	"pedal/internal/scene/ride/planning"
)

func (c *pages) responseRoutes() {
	c.Handle("GET /patients/{code}/questionnaires", web.Shows(c.Server, "Patients", "responses", c.responsesPage))
	c.Handle("GET /patients/{code}/questionnaires/{id}", web.Shows(c.Server, "Patients", "response", c.responsePage))
	c.Handle("POST /patients/{code}/questionnaires/{id}", c.Accepts(c.saveResponse))
	c.Handle("POST /patients/{code}/questionnaires/{id}/delete", c.Accepts(c.deleteResponse))
}

// fresh stands in an address for the number of a response that is not saved yet.
const fresh = "new"

type responsesView struct {
	questionnaire.Library
	Series  []questionnaire.Series
	Planned questionnaire.Schedule
}

func (c *pages) responsesPage(r *http.Request) (web.Page[patientpages.View[responsesView]], error) {
	return patientpages.Tab(c.Clinic, r, "questionnaires", func(v *patientpages.View[responsesView]) error {
		all, err := questionnaire.Responses(c.Store, v.Code)
		library, libraryErr := questionnaire.List(c.Store)
		planned, planErr := planning.Questionnaires(c.Store, v.Code)
		v.More = responsesView{library, questionnaire.ByEdition(all), planned}
		return cmp.Or(err, libraryErr, planErr)
	})
}

// responseView shows nothing else of the patient, since they may be looking at it.
type responseView struct {
	questionnaire.Response
	Address, Version string
	Today            calendar.Day
	Timepoints       []string
	Earlier          int64 // for a blank one, the latest response of today to the same questionnaire
}

// Chosen is the answer to an item as an input's value.
func (v responseView) Chosen(item int) string {
	if v.Answers[item] == nil {
		return ""
	}
	return strconv.Itoa(*v.Answers[item])
}

// shown is the response in an address, or a blank one to the questionnaire that the values name. Its
// version also moves when a blank one is saved, so that going back and saving cannot keep it twice.
func (c *pages) shown(r *http.Request, values url.Values) (response questionnaire.Response, version string, err error) {
	code := r.PathValue("code")
	if r.PathValue("id") != fresh {
		id, _ := strconv.ParseInt(r.PathValue("id"), 10, 64) // nobody has response 0
		response, err = questionnaire.ResponseOf(c.Store, code, id)
		return response, web.Version(response), err
	}
	number, _ := strconv.Atoi(values.Get("edition")) // without one, it is that in use
	edition, err := questionnaire.Find(c.Store, values.Get("name"), number)
	earlier, earlierErr := questionnaire.Responses(c.Store, code)
	earlier = slices.DeleteFunc(earlier, func(other questionnaire.Response) bool { return other.Edition.ID != edition.ID })
	response = questionnaire.Response{Code: code, Edition: edition, Answers: make(questionnaire.Answers, len(edition.Items))}
	return response, web.Version(append(earlier, response)), cmp.Or(err, earlierErr)
}

func (c *pages) responsePage(r *http.Request) (page web.Page[responseView], err error) {
	v := responseView{Address: r.URL.EscapedPath(), Today: calendar.Today()}
	if v.Response, v.Version, err = c.shown(r, r.URL.Query()); err != nil {
		return page, err
	}
	if v.ID == 0 {
		planned, err := planning.Questionnaires(c.Store, v.Code)
		others, othersErr := questionnaire.Responses(c.Store, v.Code)
		if err := cmp.Or(err, othersErr); err != nil {
			return page, err
		}
		for _, other := range others {
			if other.Edition.Name == v.Edition.Name && other.Date == v.Today {
				v.Earlier = max(v.Earlier, other.ID)
			}
		}
		v.Date, v.Timepoint = v.Today, cmp.Or(r.FormValue("at"), planned.DueAt(v.Edition.Name))
	}
	if v.Timepoints, err = questionnaire.Timepoints(c.Store, v.Code); v.ID != 0 && v.Timepoint != "" && !slices.Contains(v.Timepoints, v.Timepoint) {
		v.Timepoints = append(v.Timepoints, v.Timepoint) // of an earlier plan
	}
	return web.Page[responseView]{Title: v.Code + " · " + v.Edition.Title, Data: v}, err
}

// ifAsShown changes a response unless another page has done so first.
func (c *pages) ifAsShown(f *web.Form, change func(questionnaire.Response) error) error {
	var response questionnaire.Response
	return c.IfUnchanged(f, func() (version string, err error) {
		response, version, err = c.shown(f.Request, f.Values)
		return version, err
	}, func() error { return change(response) })
}

func (c *pages) saveResponse(f *web.Form) (web.Done, error) {
	var saved questionnaire.Response
	err := c.ifAsShown(f, func(response questionnaire.Response) (err error) {
		entry := questionnaire.Entry{Timepoint: new(f.Text("timepoint")), Date: f.Text("date")}
		for i, item := range response.Edition.Items {
			input := fmt.Sprint("item-", i)
			if _, err := item.Read(f.Text(input)); err != nil {
				return web.Refusef(input, "%v", err)
			}
			entry.InOrder = append(entry.InOrder, f.Text(input))
		}
		if response.ID == 0 {
			saved, err = questionnaire.Answer(c.Store, response.Code, response.Edition, entry)
		} else {
			saved, err = questionnaire.Amend(c.Store, response.Code, response.ID, entry)
		}
		return web.Blame(err, "timepoint", "timepoint", "the date", "date", "a date", "date")
	})
	done := web.Done{Say: "The answers are saved.", Go: listOf(saved.Code)}
	if !saved.Complete() {
		done.Say = "Saved to finish later, with " + saved.Lacks() + "."
	}
	return done, err
}

func listOf(code string) string { return "/patients/" + url.PathEscape(code) + "/questionnaires" }

func (c *pages) deleteResponse(f *web.Form) (web.Done, error) {
	err := c.ifAsShown(f, func(response questionnaire.Response) error {
		_, err := questionnaire.Delete(c.Store, response.Code, response.ID)
		return err
	})
	return web.Done{Say: "The answers are deleted.", Go: listOf(f.PathValue("code"))}, err
}
