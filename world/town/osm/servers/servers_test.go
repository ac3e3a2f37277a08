package servers

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strings"
	"testing"
	"time"

	"pedal/internal/testenv"
	"pedal/world/town"
)

const searchPath, mapPath = "/search", "/api/interpreter"

var lane = town.LatLon{Lat: 48, Lon: 0}

func localClient(t *testing.T) (Client, *testenv.MapServer) {
	server := testenv.NewMapServer(t)
	return Client{Search: server.URL + searchPath, Map: server.URL + mapPath, Agent: "Pedal/test"}, server
}

func ok(body string) http.HandlerFunc { return testenv.Reply(http.StatusOK, body) }

func busy(retryAfter string) http.HandlerFunc {
	return testenv.Reply(http.StatusServiceUnavailable, "", "Retry-After", retryAfter)
}

func TestFindKeepsTheUsableMatchesInOrder(t *testing.T) {
	client, server := localClient(t)
	server.Next(searchPath, ok(`[{"lat":"48.5","lon":"-1.25","name":"Mill","display_name":"Mill,\n  Testham"},
		{"lat":"95","lon":"0","name":"Off the Earth"}, {"lat":"1","lon":"2","name":"Other"}]`))
	matches, err := client.Find(t.Context(), "Mill & Café")
	if err != nil || len(matches) != 2 || matches[0] != (Match{"Mill", "Mill, Testham", town.LatLon{Lat: 48.5, Lon: -1.25}}) {
		t.Errorf("got %+v, %v", matches, err)
	}
	if asked := server.Requests(); len(asked) != 1 || asked[0].Question != "Mill & Café" || asked[0].Agent != client.Agent {
		t.Errorf("the server was asked %+v", asked)
	}
}

func TestDownloadAsksForTheSquareRoundThePlace(t *testing.T) {
	client, server := localClient(t)
	m, err := client.Download(t.Context(), lane, 1000)
	if err != nil || len(m.Ways) != 3 {
		t.Fatalf("got %+v, %v", m, err)
	}
	// At 48° north, a kilometre is 0.0090° of latitude and 0.0134° of longitude.
	var south, west, north, east float64
	_, box, _ := strings.Cut(server.Requests()[0].Question, "node")
	fmt.Sscanf(box, "(%f,%f,%f,%f)", &south, &west, &north, &east)
	if miss := max(math.Abs(south-47.991), math.Abs(west+0.0134), math.Abs(north-48.009), math.Abs(east-0.0134)); miss > 1e-4 {
		t.Errorf("it asked for %s", box)
	}
}

func TestABadReplyIsExplained(t *testing.T) {
	for _, c := range []struct {
		path  string
		reply http.HandlerFunc
		want  string
	}{
		{searchPath, ok(`[]`), `knows no place called "Mill"`},
		{searchPath, ok(`[{"lat":"48"`), "cut off"},
		{searchPath, testenv.Reply(http.StatusForbidden, ""), "refused the request (403"},
		{mapPath, busy("3600"), "is busy"},
		{mapPath, ok(`<osm version="0.6"></osm>`), "is empty"},
		{mapPath, ok(`<osm version="0.6"><node id="1"`), "did not send a whole map"},
	} {
		client, server := localClient(t)
		server.Next(c.path, c.reply)
		var err error
		if c.path == searchPath {
			_, err = client.Find(t.Context(), "Mill")
		} else {
			_, err = client.Download(t.Context(), lane, 100)
		}
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), Host(server.URL)) || len(server.Requests()) != 1 {
			t.Errorf("got %v after %d requests, want %q and the server's name after one", err, len(server.Requests()), c.want)
		}
	}
}

func TestARedirectIsFollowedOnlyWithinTheServer(t *testing.T) {
	client, server := localClient(t)
	other := testenv.NewMapServer(t)
	for location, followed := range map[string]bool{client.Search: true, other.URL + searchPath: false} {
		server.Next(searchPath, testenv.Reply(http.StatusFound, "", "Location", location))
		if _, err := client.Find(t.Context(), "Mill"); (err == nil) != followed {
			t.Errorf("redirected to %s: got %v", location, err)
		}
	}
	if told := other.Requests(); len(told) > 0 {
		t.Errorf("the other server was told %+v", told)
	}
}

func TestABusyServerGetsThreeTriesASecondApart(t *testing.T) {
	t.Parallel()
	client, server := localClient(t)
	server.Next(searchPath, busy("0"), busy("0"), busy("0"))
	_, err := client.Find(t.Context(), "Mill")
	asked := server.Requests()
	if err == nil || !strings.Contains(err.Error(), "is busy") || len(asked) != 3 || asked[2].At.Sub(asked[0].At) < 2*time.Second {
		t.Errorf("got %v after %+v", err, asked)
	}
}

func TestTheWaitForABusyServerIsAnnouncedAndCanBeCancelled(t *testing.T) {
	for retryAfter, want := range map[string]string{"90": "in 90 s", "": "in 30 s", "Mon, 01 Jan 2001 00:00:00 GMT": "in 1 s"} {
		client, server := localClient(t)
		server.Next(mapPath, busy(retryAfter))
		ctx, cancel := context.WithCancel(t.Context())
		var told string
		client.Progress = func(words string) {
			told = words
			cancel()
		}
		if _, err := client.Download(ctx, lane, 100); !errors.Is(err, context.Canceled) || !strings.HasSuffix(told, want) {
			t.Errorf("Retry-After %q: told %q, and got %v", retryAfter, told, err)
		}
	}
}
