//go:build linux

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"pedal/internal/session"
	"pedal/internal/webmap"
)

// console is a running `pedal console`.
type console struct {
	process *exec.Cmd
	address *url.URL // with its key
	trace   string
	read    int // bytes of the trace
}

func (b *runner) openConsole(driver string) *console {
	c := &console{trace: filepath.Join(b.scratch, "trace.json")}
	c.process = b.command(driver, "console", "--no-browser", "--display", "headset", "--profile", c.trace)
	if b.standIns == nil {
		b.standIns = append(b.scriptedHeadset(), b.soundCard())
	}
	c.process.Env = append(c.process.Env, b.standIns...)
	c.process.Stderr = os.Stderr
	output := must(c.process.StdoutPipe())
	check(c.process.Start())
	var served struct{ Address string }
	check(json.NewDecoder(bufio.NewReader(output)).Decode(&served))
	c.address = must(url.Parse(served.Address))
	return c
}

func (c *console) close() {
	c.process.Process.Signal(os.Interrupt)
	c.process.Wait()
}

func (c *console) ask(method, path, kind string, body io.Reader) ([]byte, error) {
	at := must(c.address.Parse(path))
	at.RawQuery += "&" + c.address.RawQuery
	request := must(http.NewRequest(method, at.String(), body))
	request.Header.Set("Content-Type", kind)
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	text, err := io.ReadAll(reply.Body)
	if reply.StatusCode >= http.StatusBadRequest {
		return nil, fmt.Errorf("%s %s: %s", method, path, text)
	}
	return text, err
}

// pollEvery is the grain of a wait that is timed.
const pollEvery = 10 * time.Millisecond

func (c *console) post(path string, form url.Values) error {
	return c.submit(path, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()), pollEvery)
}

// submit sends a form, and waits for the job that it starts.
func (c *console) submit(path, kind string, body io.Reader, every time.Duration) error {
	var started struct{ Job string }
	reply, err := c.ask("POST", path, kind, body)
	if err != nil {
		return err
	}
	for err = json.Unmarshal(reply, &started); err == nil; time.Sleep(every) {
		var job struct{ Done, Refused json.RawMessage }
		if reply, err = c.ask("GET", "/jobs/"+started.Job, "", nil); err == nil {
			err = json.Unmarshal(reply, &job)
		}
		if job.Refused != nil {
			return fmt.Errorf("%s: %s", path, job.Refused)
		} else if job.Done != nil {
			break
		}
	}
	return err
}

func (c *console) upload(path, field, file string, values url.Values) error {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name := range values {
		form.WriteField(name, values.Get(name))
	}
	must(form.CreateFormFile(field, filepath.Base(file))).Write(must(os.ReadFile(file)))
	form.Close()
	return c.submit(path, form.FormDataContentType(), &body, 200*time.Millisecond)
}

// watch follows a session for some frames, and ends it. meanwhile, if any, is done over and over.
func (c *console) watch(frames int, meanwhile func() error) *session.Showing {
	const stateEvery, pictureEvery = 125 * time.Millisecond, 150 * time.Millisecond // as the page asks
	ctx, stop := context.WithCancel(context.Background())
	var others sync.WaitGroup
	defer others.Wait()
	defer stop()
	repeat := func(rest time.Duration, job func() error) {
		others.Go(func() {
			for ; ctx.Err() == nil; time.Sleep(rest) {
				if err := job(); err != nil {
					stop()
					fmt.Fprintln(os.Stderr, err)
				}
			}
		})
	}
	repeat(pictureEvery, func() error { _, err := c.ask("GET", "/live/view", "", nil); return err })

	for track := 0; ctx.Err() == nil; time.Sleep(stateEvery) {
		var state struct {
			Live struct {
				Stage, Warning  string
				Frames          int
				Track           []webmap.Spot
				Result, Visited *session.Showing
			}
		}
		check(json.Unmarshal(must(c.ask("GET", fmt.Sprint("/live/state?track=", track), "", nil)), &state))
		live := state.Live
		track += len(live.Track)
		switch {
		case live.Stage == "over" && live.Result != nil:
			return live.Result
		case live.Stage == "over" && live.Visited != nil:
			return live.Visited
		case live.Stage == "over":
			check(errors.New(live.Warning))
		case live.Frames >= frames:
			c.ask("POST", "/live/orders", "application/json", strings.NewReader(`{"name":"stop"}`)) // refused once it is over
		case live.Frames > 0 && meanwhile != nil:
			repeat(0, meanwhile)
			meanwhile = nil
		}
	}
	panic(fault{errors.New("the console refused a request")})
}

// peakHeap is the most megabytes that the trace has noted since the last call.
func (c *console) peakHeap() (peak float64) {
	text := must(os.ReadFile(c.trace))
	for _, found := range regexp.MustCompile(`"Go heap MB".*"value":([\d.]+)`).FindAllSubmatch(text[c.read:], -1) {
		peak = max(peak, must(strconv.ParseFloat(string(found[1]), 64)))
	}
	c.read = len(text)
	return peak
}
