package console

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strings"

	"pedal/internal/console/plain"
	"pedal/internal/words"
)

// handler answers a request, or returns why it will not.
type handler func(http.ResponseWriter, *http.Request) error

// handle adds a route, whose errors go out as JSON for the page's scripts to show.
func (c *Console) handle(pattern string, h handler) {
	c.patterns = append(c.patterns, pattern)
	c.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		if err := h(w, r); err != nil {
			refused := refusalOf(err)
			_ = writeJSON(w, refused.status, refused) // the browser has gone
		}
	})
}

// answers makes a handler of a function whose result goes out as JSON.
func answers[R any](work func(*http.Request) (R, error)) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		result, err := work(r)
		if err != nil {
			return err
		}
		return writeJSON(w, http.StatusOK, result)
	}
}

func writeJSON[R any](w http.ResponseWriter, status int, result R) error {
	text, err := json.Marshal(result)
	if err == nil {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = w.Write(text) // the browser has gone
	}
	return err
}

// readJSON reads a request's body of at most limit bytes.
func readJSON[T any](r *http.Request, limit int64) (body T, err error) {
	if err := json.NewDecoder(http.MaxBytesReader(nil, r.Body, limit)).Decode(&body); err != nil {
		return body, fmt.Errorf("the request cannot be read: %w", err)
	}
	return body, nil
}

// download has the browser save what write writes.
func download(w http.ResponseWriter, name string, write func(io.Writer) error) error {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return write(w)
}

// done tells a form's page what to do next. With nothing set, it reloads.
type done struct {
	Say  string `json:"say,omitempty"`  // shown for a few seconds
	Go   string `json:"go,omitempty"`   // a page to open
	Stay bool   `json:"stay,omitempty"` // neither go nor reload
	Job  string `json:"job,omitempty"`  // work to wait for, whose end says the rest
	File string `json:"file,omitempty"` // the address of a file to save
	// Version is that of what the form edited, now that it is saved.
	Version string `json:"version,omitempty"`
}

// refusal is an error as the page shows it.
type refusal struct {
	status  int
	Message string `json:"error"`
	Field   string `json:"field,omitempty"` // the input at fault
}

func (r refusal) Error() string { return r.Message }

// refusef blames one input of a form.
func refusef(field, format string, args ...any) error {
	return refusal{http.StatusUnprocessableEntity, fmt.Sprintf(format, args...), field}
}

func refusalOf(err error) refusal {
	if tooBig, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return refusal{status: http.StatusRequestEntityTooLarge, Message: "That is too large: the limit here is " + words.Size(tooBig.Limit) + "."}
	}
	refused, ok := errors.AsType[refusal](err)
	if !ok {
		refused = refusal{status: http.StatusUnprocessableEntity, Message: err.Error()}
	}
	refused.Message = sentence(refused.Message)
	return refused
}

// sentence makes an error fit for a therapist.
func sentence(message string) string { return plain.Sentence(message) }

// told is what the command line would print, in one line.
func told(write func(io.Writer)) string {
	var text strings.Builder
	write(&text)
	return plain.WithoutPaths(strings.Join(strings.Fields(text.String()), " "))
}
