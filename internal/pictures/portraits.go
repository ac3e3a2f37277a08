package pictures

import (
	"fmt"
	"image"
	"io"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/behaviour/anim"
	"pedal/navigation/geom"
)

// PortraitOptions ask for a picture of generated people, side by side.
type PortraitOptions struct {
	Seed     uint64 // the first person's; the rest follow
	People   int
	Rows     int
	Faces    bool    // head and shoulders only
	Distance float64 // metres, which also picks the level of detail
	From     float64 // degrees round from the front
	Height   int     // of a row, in pixels
	Output   string
}

// Portraits describes a picture that was saved.
type Portraits struct {
	File   string     `json:"file"`
	People []Portrait `json:"people"`
}

// Portrait is one person in it.
type Portrait struct {
	Seed    uint32  `json:"seed"`
	Age     int     `json:"age_years"`
	Stature float64 `json:"stature_m"`
}

// WriteText prints it for people.
func (p Portraits) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Saved %s, of the people with the seeds %d to %d.\n", p.File, p.People[0].Seed, p.People[len(p.People)-1].Seed)
}

// Check refuses what would make no picture, or one too large.
func (o PortraitOptions) Check() error {
	switch {
	case o.People < 1 || o.People > 32 || o.Rows < 1 || o.Rows > 8:
		return fmt.Errorf("--people must be 1 to 32, and --rows 1 to 8")
	case !(o.Distance >= 0.5 && o.Distance <= 100):
		return fmt.Errorf("--distance must be 0.5 to 100 metres")
	}
	return checkFraming(o.Height, o.From)
}

func checkFraming(height int, from float64) error {
	if height < 32 || height > 1024 {
		return fmt.Errorf("--height must be 32 to 1024 pixels")
	} else if !(from >= -360 && from <= 360) {
		return fmt.Errorf("--from must be -360 to 360 degrees")
	}
	return nil
}

// TakePortraits draws generated people in everyday poses.
func TakePortraits(o PortraitOptions) (Portraits, error) {
	doings := [...]anim.Activity{anim.Idle, anim.Wave, anim.Idle, anim.Phone, anim.Chat, anim.Listen, anim.Idle, anim.Look}
	taken, cell := Portraits{File: o.Output}, image.Pt(o.Height*7/16, o.Height)
	if o.Faces {
		cell.X = o.Height * 4 / 5
	}
	err := InStudio(o.Output, image.Pt(cell.X*o.People, cell.Y*o.Rows), func(s *Studio, sheet *image.RGBA) error {
		for i := range o.People * o.Rows {
			actor := anim.Actor{Present: true, Seed: uint32(o.Seed) + uint32(i), Activity: doings[i%len(doings)]}
			build := anim.BuildOf(actor.Seed)
			from := camera{mgl32.Vec3{0, 0.95, 0}, o.From, o.Distance, 2.1}
			if o.Faces {
				from.at[1], from.height = float32(0.905*build.Stature), 0.5
				actor.Look = anim.Aim{At: anim.Above(geom.Forward(-o.From*geom.Degree/2).Scale(o.Distance), 0.95*build.Stature), Weight: 1}
			} else if i%4 == 2 {
				actor.Velocity = geom.V(0, -1.3)
			}
			s.People.Compose(&s.List, []anim.Actor{actor}, anim.Frame{})
			if s.People.Shown()[0].Expression.Blink > 0 {
				s.People.Compose(&s.List, []anim.Actor{actor}, anim.Frame{Elapsed: 0.3})
			}
			if err := s.take(from, sheet, CellOf(cell, i, o.People)); err != nil {
				return err
			}
			taken.People = append(taken.People, Portrait{actor.Seed, int(build.Age), build.Stature})
		}
		return nil
	})
	return taken, err
}
