package display

import (
	"math"

	"pedal/device/action"
	"pedal/device/desk"
	"pedal/internal/cores"
	"pedal/internal/display/desktop"
	"pedal/internal/profile"
	"pedal/render"
)

// A flat view reaches further down than up, so that the handlebar is in it and
// the horizon stays level. These are tangents.
const (
	flatUp, flatDown = 0.55, 0.75
	flatMaxSide      = 1.6 // to each side: wider than this, houses stretch
)

// monitor is what the window and the headset share: a context, a renderer, and
// a window with its keys.
type monitor struct {
	context     *desktop.Context
	window      *desktop.Window
	mirroring   *desktop.Mirror // nil but for a headset
	renderer    *render.Renderer
	sampler     *Sampler
	info        Info
	clock       clock
	allowSleep  func()
	familyNotes render.List // reused by visibleNotes
}

func openMonitor(kind Kind, options Options) (*monitor, error) {
	context, err := desktop.NewContext()
	if err != nil {
		return nil, err
	}
	renderer, err := render.New(render.Options{ProcAddress: context.ProcAddress, Debug: options.Debug, Watch: options.Watch})
	if err != nil {
		context.Close()
		return nil, err
	}
	window, err := context.OpenWindow()
	if err != nil {
		renderer.Close()
		context.Close()
		return nil, err
	}
	var mirroring *desktop.Mirror
	if kind == Headset {
		mirroring = window.StartMirror()
	} else if err := window.WaitForVsync(); err != nil {
		window.Close()
		renderer.Close()
		context.Close()
		return nil, err
	}
	cores.MakeRoomForFrames()
	return &monitor{
		context: context, window: window, mirroring: mirroring, renderer: renderer, sampler: options.Sampler,
		allowSleep: desktop.KeepAwake(), clock: clock{watch: options.Watch},
		info: Info{
			Kind: kind, Graphics: OpenGL, Renderer: renderer.Name(), Driver: renderer.Driver(), Visible: true, Keys: desktop.Keys,
			HeadsetTrouble: options.headsetTrouble,
		},
	}, nil
}

func (m *monitor) Renderer() *render.Renderer { return m.renderer }

func (m *monitor) flatField() desk.Field {
	size := m.window.Size()
	side := (flatUp + flatDown) / 2 * float64(size.X) / float64(size.Y)
	zoom := min(1, flatMaxSide/side)
	return desk.Field{Side: side * zoom, Up: flatUp * zoom, Down: flatDown * zoom}
}

// drawFlat draws one view that fills the window.
func (m *monitor) drawFlat(list *render.List) error {
	size, head, field := m.window.Size(), m.window.Desk.Head(), m.flatField()
	angle := func(tangent float64) float32 { return float32(math.Atan(tangent)) }
	eye := [...]render.Eye{{
		Position: head.Position, Orientation: head.Orientation,
		Left: angle(-field.Side), Right: angle(field.Side), Up: angle(field.Up), Down: angle(-field.Down),
	}}
	return m.renderer.Draw(list, eye[:], size)
}

// mirror hands the last Draw to the mirror's thread, if that is ready for one.
func (m *monitor) mirror(list *render.List) error {
	if !m.mirroring.Wants() {
		return nil
	}
	m.clock.watch.Enter(profile.Mirror)
	size := m.window.Size()
	texture, err := m.renderer.MirrorTexture(m.visibleNotes(list), size)
	if err == nil {
		m.mirroring.Show(texture, size)
	}
	return err
}

// visibleNotes returns list, or in the family view only the corner that holds the map's credit.
func (m *monitor) visibleNotes(list *render.List) *render.List {
	if !m.window.FamilyView() {
		return list
	}
	m.familyNotes.Notes = m.familyNotes.Notes[:0]
	for _, note := range list.Notes {
		if note.Corner == render.BottomRight {
			m.familyNotes.Notes = append(m.familyNotes.Notes, note)
		}
	}
	return &m.familyNotes
}

// poll adds the window's keys to input.
func (m *monitor) poll(input *action.State) {
	m.window.Desk.Poll(input, m.clock.elapsed)
	if input.Pressed&action.FamilyView != 0 {
		m.window.ToggleFamilyView()
	}
}

func (m *monitor) Close() {
	m.allowSleep()
	if m.mirroring != nil {
		m.mirroring.Close()
	}
	m.window.Close()
	m.renderer.Close()
	m.context.Close()
}
