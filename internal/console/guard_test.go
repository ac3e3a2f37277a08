package console

import (
	"bytes"
	"context"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pedal/internal/console/web"
	"pedal/internal/display"
	"pedal/internal/equipment"
	"pedal/internal/record"
	"pedal/internal/scene"
	"pedal/internal/testenv"
)

// served is a console on new records, with no display, until the test ends.
func served(t *testing.T) *Console {
	store, err := record.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	c, err := Open(Options{
		Store: store, Scenes: scene.All, Listen: "127.0.0.1:0", Program: filepath.Join(t.TempDir(), "no-program"),
		Equipment: equipment.Options{Display: display.None, Notify: func(string) {}},
	})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- c.Serve(ctx) }()
	t.Cleanup(func() {
		stop()
		testenv.Wait(t, "the console to close", func() { err = <-ended })
		if err != nil {
			t.Error("the console did not close cleanly:", err)
		}
	})
	return c
}

func (c *Console) address() *url.URL {
	address, _ := url.Parse(c.Address())
	return address
}

func (c *Console) key() string { return c.address().Query().Get("key") }

// ask sends a request with the key, after any changes to it.
func (c *Console) ask(t *testing.T, method, path string, body io.Reader, changes ...func(*http.Request)) (*http.Response, string) {
	t.Helper()
	host := c.address().Host
	r, err := http.NewRequest(method, "http://"+host+path, body)
	if err != nil {
		t.Fatal(err)
	}
	r.AddCookie(&http.Cookie{Name: "pedal-" + r.URL.Port(), Value: c.key()})
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for _, change := range changes {
		change(r)
	}
	reply, err := (&http.Client{Timeout: testenv.ProcessTimeout()}).Do(r)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	text, _ := io.ReadAll(reply.Body)
	return reply, string(text)
}

func (c *Console) post(t *testing.T, path string, pairs ...string) (status int, text string) {
	t.Helper()
	values := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		values.Add(pairs[i], pairs[i+1])
	}
	reply, text := c.ask(t, "POST", path, strings.NewReader(values.Encode()))
	return reply.StatusCode, text
}

func header(name, value string) func(*http.Request) {
	return func(r *http.Request) { r.Header.Set(name, value) }
}

func TestEveryRouteRefusesAStranger(t *testing.T) {
	c := served(t)
	strangers := map[string]struct {
		change func(*http.Request)
		status int
	}{
		"no key":             {func(r *http.Request) { r.Header.Del("Cookie") }, 401},
		"a wrong key":        {func(r *http.Request) { r.Header.Del("Cookie"); r.URL.RawQuery = "key=" + c.key()[1:] }, 401},
		"a wrong cookie":     {func(r *http.Request) { r.Header.Set("Cookie", r.Header.Get("Cookie")+"X") }, 401},
		"a foreign host":     {func(r *http.Request) { r.Host = "clinic.example:" + r.URL.Port() }, 403},
		"a foreign origin":   {header("Origin", "https://clinic.example"), 403},
		"a null origin":      {header("Origin", "null"), 403},
		"another local port": {header("Origin", "http://127.0.0.1:1"), 403},
		"a link from afar":   {header("Sec-Fetch-Site", "same-site"), 403},
	}
	if len(c.clinic.Patterns()) < 50 {
		t.Fatalf("only %d routes are listed", len(c.clinic.Patterns()))
	}
	for _, pattern := range c.clinic.Patterns() {
		method, path, _ := strings.Cut(pattern, " ")
		path = regexp.MustCompile(`\{.*?\}`).ReplaceAllString(strings.TrimSuffix(path, "{$}"), "1")
		for who, stranger := range strangers {
			if reply, _ := c.ask(t, method, path, nil, stranger.change); reply.StatusCode != stranger.status || len(reply.Cookies()) > 0 {
				t.Errorf("%s with %s: status %d, cookies %v", pattern, who, reply.StatusCode, reply.Cookies())
			}
		}
		if method != "GET" {
			continue
		}
		reply, text := c.ask(t, method, path, nil)
		if reply.StatusCode == 401 || reply.StatusCode == 403 || strings.Contains(text, "emplate") {
			t.Errorf("%s with the key: status %d: %.200s", pattern, reply.StatusCode, text)
		}
		if policy := reply.Header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s has the policy %q", pattern, policy)
		}
	}
}

func TestAnUploadHasALimitAndNamesNoPath(t *testing.T) {
	c := served(t)
	var saved web.Upload
	c.clinic.Handle("POST /small", c.clinic.AcceptsFiles(1<<20, func(f *web.Form) (web.Done, error) {
		saved = f.File("file")
		return web.Done{}, f.Err
	}))
	send := func(name string, size int) (*http.Response, string) {
		var body bytes.Buffer
		parts := multipart.NewWriter(&body)
		file, _ := parts.CreateFormFile("file", name)
		file.Write(make([]byte, size))
		parts.Close()
		return c.ask(t, "POST", "/small", &body, header("Content-Type", parts.FormDataContentType()))
	}
	for _, name := range []string{"../../walk.gpx", `C:\Users\walk.gpx`, "/tmp/walk.gpx"} {
		if reply, text := send(name, 10); reply.StatusCode != 200 || saved.Name != "walk.gpx" || filepath.Dir(filepath.Dir(saved.Path)) != c.clinic.Scratch {
			t.Errorf("%s was saved as %+v: %s", name, saved, text)
		}
	}
	if reply, text := send("big.gpx", 3<<19); reply.StatusCode != http.StatusRequestEntityTooLarge || !strings.Contains(text, "1 MB") {
		t.Errorf("too large a file got %d: %s", reply.StatusCode, text)
	}
	if left, _ := os.ReadDir(c.clinic.Scratch); len(left) > 0 {
		t.Errorf("uploads were left behind: %v", left)
	}
}

func TestADownloadIsFetchedOnceAndReachesNoOtherFile(t *testing.T) {
	c := served(t)
	address, err := c.clinic.Offer("a report.html", func(path string) error { return os.WriteFile(path, []byte("text"), 0o600) })
	if err != nil {
		t.Fatal(err)
	}
	folder, _ := filepath.Split(address)
	for _, try := range []struct {
		path   string
		status int
	}{{folder + "..%2F..%2F..%2Fconsole.address", 404}, {address, 200}, {address, 404}} {
		if reply, text := c.ask(t, "GET", try.path, nil); reply.StatusCode != try.status {
			t.Errorf("%s got %d, want %d: %s", try.path, reply.StatusCode, try.status, text)
		}
	}
}
