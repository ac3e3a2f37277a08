package record

import (
	"bytes"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/device/action"
	"pedal/internal/record/database"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

// ok and must stop a test at a step that only sets the scene.
func ok(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	ok(err)
	return value
}

func refused(t *testing.T, err error, saying string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), saying) {
		t.Errorf("got the error %v; want one that says %q", err, saying)
	}
}

func open(t *testing.T, dir string, codes ...string) *Store {
	t.Helper()
	s := must(Open(dir))
	t.Cleanup(func() { s.Close() })
	for _, code := range codes {
		ok(s.AddPatient(Patient{Code: code, Settings: therapy.DefaultSettings()}))
	}
	return s
}

// townNamed is a town whose file is just its name: the store never looks inside.
func townNamed(name string) Town {
	return Town{Digest: "digest of " + name, Name: name, Credit: "© mappers", Centre: town.LatLon{Lat: 45.5, Lon: 9.25},
		Write: func(w io.Writer) error { _, err := io.WriteString(w, "file of "+name); return err }}
}

func straight(metres float64) *route.Route {
	return &route.Route{Points: []route.Point{{}, {Pos: geom.V(metres, 0).On(0), Along: metres}}, Shortest: metres}
}

func rideOf(code string) Session {
	return Session{Scene: "ride", Patient: code, Phase: therapy.Train, Settings: therapy.DefaultSettings(), Town: townNamed("Ashby"), From: "Shop", To: "Home", Route: straight(100)}
}

// sampleAt differs in every channel from one i to the next.
func sampleAt(i int) therapy.Sample {
	clock := float64(i) / therapy.SampleRate
	wave := math.Sin(clock)
	return therapy.Sample{
		Clock: clock, At: geom.V(3*clock, -5*wave).On(geom.Level(i % 2)), Heading: wave, Speed: 3 + wave,
		Head:  action.Pose{Position: mgl32.Vec3{float32(wave) / 9, 1.5, -0.1}, Orientation: mgl32.QuatRotate(float32(wave), mgl32.Vec3{0, 1, 0})},
		Wheel: 2 + wave, Steer: wave / 2, Brake: wave * wave, HeldUp: i%3 == 0,
	}
}

// trackOf is the first samples of sampleAt, as the store keeps them.
func trackOf(samples int, events ...therapy.Event) *therapy.Track {
	track := &therapy.Track{Events: events}
	for i := range samples {
		track.Samples = append(track.Samples, sampleAt(i))
	}
	Round(track)
	return track
}

// filesHolding lists the files under dir that have some text in them.
func filesHolding(dir, text string) (found []string) {
	ok(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && bytes.Contains(must(os.ReadFile(path)), []byte(text)) {
			found = append(found, entry.Name())
		}
		return err
	}))
	return found
}

func runSQL(path, statement string) {
	db := database.Open(path, "mode=rwc")
	defer db.Close()
	must(db.Exec(statement))
}
