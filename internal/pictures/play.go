package pictures

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/figure"
	"pedal/assets/gltf"
	"pedal/assets/mesh"
	"pedal/behaviour/anim"
	"pedal/internal/figures"
	"pedal/internal/sim"
	"pedal/internal/spatial"
	"pedal/internal/view"
	"pedal/navigation/geom"
	"pedal/render"
)

// PlayOptions ask for strips of frames, one for each clip.
type PlayOptions struct {
	Data      string
	Clips     []string // the character's own, built in, or added
	Character string   // one that was added, or a file; empty for a generated person
	ClipsFile string   // take the clips from this model instead
	Seed      uint64   // picks the generated person
	Frames    int
	Height    int      // of a frame, in pixels
	From      *float64 // degrees round from the front; nil lets each clip choose
	Output    string
}

// Check refuses what would make no picture, or one too large.
func (o PlayOptions) Check() error {
	if o.Frames < 2 || o.Frames > 32 {
		return errors.New("--frames must be 2 to 32")
	}
	return checkFraming(o.Height, *cmp.Or(o.From, new(float64)))
}

// Played describes the strips that were saved.
type Played struct {
	File   string  `json:"file"`
	Strips []Strip `json:"strips"`
}

// Strip is one clip's row of frames.
type Strip struct {
	Clip     string  `json:"clip"`
	Source   string  `json:"source"` // "built in", "own" or "retargeted"
	Duration float64 `json:"duration_s"`
	// What happened in a built-in clip.
	Footfalls int `json:"footfalls"`

	act    *figures.Act
	player *anim.Player
}

// WriteText prints it for people.
func (p Played) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Saved %s:\n", p.File)
	for _, strip := range p.Strips {
		fmt.Fprintf(w, "  %s (%s, %.1f s)\n", strip.Clip, strip.Source, strip.Duration)
	}
}

// performer is who plays the strips. With no model it is a generated person.
type performer struct {
	PlayOptions
	added     []figures.Figure
	model     *gltf.Model
	puppet    *figure.Puppet    // once one of its own clips is asked for
	character *figure.Character // once any other is
}

// PlayFigure saves the strips in one picture.
func PlayFigure(o PlayOptions) (played Played, err error) {
	p := performer{PlayOptions: o}
	if err := p.open(); err != nil {
		return played, err
	}
	for _, name := range o.Clips {
		strip, err := p.prepare(name)
		if err != nil {
			return played, fmt.Errorf("%s cannot play %s: %w", cmp.Or(o.Character, "a generated person"), name, err)
		}
		played.Strips = append(played.Strips, strip)
	}
	played.File = o.Output
	cell := image.Pt(o.Height*5/8, o.Height)
	return played, InStudio(o.Output, image.Pt(cell.X*o.Frames, cell.Y*len(o.Clips)), func(s *Studio, sheet *image.RGBA) error {
		if p.character != nil {
			s.People.Recast(view.Cast{Characters: []*figure.Character{p.character}, Only: true})
		}
		for row := range played.Strips {
			strip := &played.Strips[row]
			play := p.playClip
			if strip.act != nil {
				play = p.playAct
			}
			pose := play(s, strip)
			for frame := range o.Frames {
				from := pose(strip.Duration * float64(frame) / float64(o.Frames-1))
				from.round = *cmp.Or(o.From, &from.round)
				if err := s.take(from, sheet, CellOf(cell, row*o.Frames+frame, o.Frames)); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (p *performer) open() (err error) {
	if p.added, err = figures.In(p.Data); err != nil || p.Character == "" {
		return err
	}
	path := p.Character
	if added, ok := figures.Find(p.added, path); ok && added.Kind == figures.CharacterKind {
		path = added.Path
	} else if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%q is neither a file nor a character that has been added; see pedal figure list", path)
	}
	p.model, err = gltf.Open(path)
	return err
}

func (p *performer) prepare(name string) (strip Strip, err error) {
	strip.Clip = name
	path, inFile := p.ClipsFile, name
	if path == "" {
		// A built-in clip wins only by its very name, so the Fox's "Walk" is its own.
		strip.act = figures.FindAct(name)
		if p.model != nil && (strip.act == nil || strip.act.Name != name) && figures.FindClip(p.model, name) != nil {
			return p.prepareOwn(name)
		}
		added, ok := figures.Find(p.added, name)
		if strip.act == nil && (!ok || added.Kind != figures.ClipKind) {
			return strip, fmt.Errorf("there is no such clip; choose from %s", strings.Join(p.repertoire(), ", "))
		}
		path, inFile = added.Path, "1"
	}
	var rig *anim.Rig
	if p.model != nil {
		if p.character == nil {
			if p.character, err = figure.NewCharacter(p.model); err != nil {
				return strip, err
			}
		}
		rig = anim.NewRig(p.character)
	}
	if strip.act != nil {
		strip.Source, strip.Duration = "built in", strip.act.Seconds
		return strip, nil
	}
	source, err := gltf.Open(path)
	if err != nil {
		return strip, err
	}
	clip, err := figures.Retargeted(source, inFile)
	if err != nil {
		return strip, fmt.Errorf("as for %s, %w", path, err)
	}
	strip.Source, strip.Duration, strip.player = "retargeted", clip.Seconds(), anim.Play(clip, rig)
	return strip, nil
}

func (p *performer) prepareOwn(name string) (strip Strip, err error) {
	if p.puppet == nil {
		if p.puppet, err = figure.NewPuppet(p.model); err != nil {
			return strip, err
		}
	}
	player, err := anim.PlayOwn(p.puppet, figures.FindClip(p.model, name))
	if err != nil {
		return strip, err
	}
	return Strip{Clip: name, Source: "own", Duration: player.Seconds(), player: player}, nil
}

func (p *performer) repertoire() []string {
	names := figures.ActNames()
	for _, added := range p.added {
		if added.Kind == figures.ClipKind {
			names = append(names, added.Name)
		}
	}
	if p.model != nil {
		names = append(names, figures.ClipNames(p.model)...)
	}
	return names
}

func fullLength(at geom.Vec, round float64) camera {
	return camera{spatial.Lift(at, 0.95), round, 4.5, 2.15}
}

// playAct returns a function that plays an act on to a time, as a scene would.
func (p *performer) playAct(s *Studio, strip *Strip) func(float64) camera {
	actors, t := []anim.Actor{{Present: true, Seed: uint32(p.Seed)}}, 0.0
	if p.character != nil {
		actors[0].Seed = anim.Adult(actors[0].Seed)
	}
	s.People.Compose(&s.List, nil, anim.Frame{})
	return func(until float64) camera {
		a := &actors[0]
		for ; t <= until; t += sim.Step {
			a.At, a.Heading = a.At.Add(a.Velocity.Scale(sim.Step)), a.Heading+a.TurnRate*sim.Step
			strip.act.Direct(a, t)
			s.People.Compose(&s.List, actors, anim.Frame{Eye: a.At, Elapsed: sim.Step})
			if s.People.Shown()[0].Events&(anim.LeftFootfall|anim.RightFootfall) != 0 {
				strip.Footfalls++
			}
		}
		if a.Seat > 0 {
			s.prop(mgl32.Translate3D(0, a.Seat/2, anim.SeatDepth), 0.7, a.Seat, 0.4)
		}
		if left, right := a.Hands[anim.Left].At, a.Hands[anim.Right].At; a.Activity == anim.Push {
			handle := mgl32.Translate3D(float32(left.X+right.X)/2, float32(left.Y), float32(left.Z+right.Z)/2)
			s.prop(handle.Mul4(mgl32.HomogRotate3DY(float32(a.Heading))), 0.6, 0.025, 0.025)
		} else if palm, ok := s.People.Palm(0, anim.Right); ok && a.Hands[anim.Right].Grip > 0 {
			s.prop(palm, 0.04, 0.06, 0.12)
		}
		return fullLength(a.At, strip.act.Camera)
	}
}

// playClip returns a function that shows a user's clip at a time.
func (p *performer) playClip(s *Studio, strip *Strip) func(float64) camera {
	looks := figure.LooksOf(uint32(p.Seed), false)
	shown := render.Figure{Transform: mgl32.Ident4(), Palette: looks.Palette, Traits: looks.Traits, Expression: mesh.Expression{Smile: 100, Gaze: 128}}
	details := figure.Make(looks.Cut)
	if strip.Source == "own" {
		// Models come in any units, and face +Z.
		low, high := figure.Bounds(p.puppet.Mesh.Vertices)
		span := high.Sub(low)
		size := figure.Height / max(span[1], span[0]/1.1, span[2]*1.35)
		shown.Transform = mgl32.Scale3D(-size, size, -size).Mul4(mgl32.Translate3D(-low[0]-span[0]/2, -low[1], -low[2]-span[2]/2))
		details = &figure.Details{p.puppet.Mesh, p.puppet.Mesh} // The second casts its shadow.
	} else if p.character != nil {
		details = &p.character.Details
	}
	shown.Body = s.AddBody(details)
	return func(seconds float64) camera {
		s.List.Figures, s.List.Joints = []render.Figure{shown}, strip.player.Joints(seconds)
		return fullLength(geom.Vec{}, 50)
	}
}
