package clinic

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/behaviour/anim"
	"pedal/internal/sim"
)

// PlayOptions ask for strips of frames, one for each clip.
type PlayOptions struct {
	Clips  []string
	Seed   uint64 // picks the person
	Frames int
	Height int      // of a frame, in pixels
	From   *float64 // degrees round from the front; nil lets each clip choose
	Output string
}

// Played describes the strips that were saved.
type Played struct {
	File   string       `json:"file"`
	Strips []PlayedClip `json:"strips"`
}

// PlayedClip is one strip.
type PlayedClip struct {
	Clip     string  `json:"clip"`
	Duration float64 `json:"duration_s"`
}

// WriteText prints it for people.
func (p Played) WriteText(w io.Writer) { fmt.Fprintf(w, "Saved %s.\n", p.File) }

func PlayFigure(o PlayOptions) (Played, error) {
	played := Played{File: o.Output}
	cell := image.Pt(o.Height*5/8, o.Height)
	return played, inStudio(o.Output, image.Pt(cell.X*o.Frames, cell.Y*len(o.Clips)), func(s *studio, sheet *image.RGBA) error {
		for row, name := range o.Clips {
			act := acts[slices.IndexFunc(acts, func(a act) bool { return a.name == name })]
			actors := []anim.Actor{{Present: true, Seed: uint32(o.Seed)}}
			a, t := &actors[0], 0.0
			s.people.Compose(&s.list, nil, anim.Frame{})
			for frame := range o.Frames {
				for ; t <= act.seconds*float64(frame)/float64(o.Frames-1); t += sim.Step {
					a.At, a.Heading = a.At.Add(a.Velocity.Scale(sim.Step)), a.Heading+a.TurnRate*sim.Step
					act.direct(a, t)
					s.people.Compose(&s.list, actors, anim.Frame{Eye: a.At, Elapsed: sim.Step})
				}
				if a.Seat > 0 {
					s.prop(mgl32.Translate3D(0, a.Seat/2, anim.SeatDepth), 0.7, a.Seat, 0.4)
				}
				for _, h := range a.Hands {
					if h.Weight > 0 {
						s.prop(mgl32.Translate3D(float32(h.At.X), float32(h.At.Y), float32(h.At.Z)), 0.04, 0.04, 0.04)
					}
				}
				from := shot{mgl32.Vec3{float32(a.At.X), 0.95, float32(a.At.Z)}, *cmp.Or(o.From, &act.camera), 4.5, 2.15}
				if err := s.take(from, sheet, image.Rectangle{Max: cell}.Add(image.Pt(frame*cell.X, row*cell.Y))); err != nil {
					return err
				}
			}
		}
		return nil
	})
}
