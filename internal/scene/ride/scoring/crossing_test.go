package scoring

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/device/action"
	"pedal/internal/testenv/sketch"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
)

// crosser builds a ride's track along a line.
type crosser struct {
	therapy.Track
	metres float64
	askew  float64 // radians to the left of it that the body faces
}

func (c *crosser) clock() float64 { return float64(len(c.Samples)) / therapy.SampleRate }

// move goes at a speed for some seconds, with the head turned left by some degrees.
func (c *crosser) move(seconds, speed, degrees float64) *crosser {
	head := action.Pose{Orientation: mgl32.QuatRotate(float32(degrees*geom.Degree), mgl32.Vec3{0, 1, 0})}
	for range int(seconds * therapy.SampleRate) {
		c.metres += speed / therapy.SampleRate
		c.Samples = append(c.Samples, therapy.Sample{Clock: c.clock(), At: geom.V(c.metres, 0).On(0), Heading: geom.V(1, 0).Heading() + c.askew, Speed: speed, Wheel: speed, Head: head})
	}
	return c
}

func (c *crosser) note(kind therapy.EventKind, detail string) *crosser {
	c.Events = append(c.Events, therapy.Event{Clock: c.clock(), Kind: kind, Detail: detail})
	return c
}

func TestWhatMakesACrossingUnsafe(t *testing.T) {
	course := Course{Streets: sketch.Blocks(t).Ways}
	walk := func(head string) *crosser { return new(crosser).note(OnFoot, head).move(10, 1.5, 0) }
	looks := func(c *crosser, speed float64) *crosser { return c.move(1, speed, 50).move(1, speed, -50) }
	askew := func(c *crosser) *crosser { c.askew = 60 * geom.Degree; return c }
	off := func(c *crosser) *crosser { return c.move(0.5, 1, 0).note(SteppedOff, "") }
	for name, c := range map[string]struct {
		*crosser
		faults []string
	}{
		"careful":          {off(looks(walk(HeadTracked), 0)), nil},
		"on the move":      {off(looks(walk(HeadTracked), 1.5)), []string{"did not stop"}},
		"far back":         {off(looks(walk(HeadTracked), 0).move(3, 1.5, 0)), []string{"did not stop"}},
		"a mere glance":    {off(walk(HeadTracked).move(1, 0, 50).move(1, 0, -40)), []string{"did not look right"}},
		"looked long ago":  {off(looks(walk(HeadTracked), 0).move(7, 0, 0)), []string{"did not look"}},
		"head not tracked": {off(walk("").move(2, 0, 0)), nil},
		"standing askew":   {off(askew(walk(HeadTracked)).move(1, 0, 0).move(1, 0, -110)), nil},
		"green":            {off(looks(walk(HeadTracked), 1.5)).note(Signalled, Green), nil},
		"red":              {off(looks(walk(HeadTracked), 0)).note(Signalled, Red), []string{"went on red"}},
		"a car braked":     {off(looks(walk(HeadTracked), 0)).note(CarBraked, ""), []string{"a car had to brake"}},
		"stopped too late": {looks(off(walk(HeadTracked)).move(1, 1.5, 0), 0).note(SetOffAgain, ""), []string{"did not stop", "did not look"}},
	} {
		score := Measure(course, &c.move(5, 1.5, 0).note(Crossed, "").Track)
		if faults := score.Crossings[0].Faults(); !slices.Equal(faults, c.faults) || (*score.CrossingsSafe == 1) != (faults == nil) {
			t.Errorf("%s: %d safe, with faults %q", name, *score.CrossingsSafe, faults)
		}
	}
	if score := Measure(course, &off(walk(HeadTracked)).Track); len(score.Crossings) != 0 || *score.CrossingsUnsafe != 0 {
		t.Errorf("a step off the kerb and no more is scored as %+v", score.Crossings)
	}
}
