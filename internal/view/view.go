package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/assets/models"
	"pedal/internal/sim"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
	"pedal/render"
)

// Moment is the instant that a frame shows, between two steps.
type Moment struct {
	Before, After *sim.Snapshot
	Blend         float64 // 0 is Before, 1 is After
	Elapsed       float64 // seconds since the last frame
	Status        *therapy.Status
	Warning       string // for the operator, from outside the ride
}

// Stage draws one kind of scene.
type Stage interface {
	compose(*View, *Moment)
}

// View owns the draw list, and the models that every scene shares.
type View struct {
	// Overlay is which of the stage's debug overlays shows, from 1; 0 for none.
	Overlay int

	list    render.List
	models  kit
	monitor monitor
	graph   graph
	traffic *Traffic
	states  stateLabels
	people  *People
	shops   map[string]*shopKit // by language
	calm    float64
}

type kit struct {
	frame, handlebar, robot, eyes, arm render.Model
	square, disc, arrow, star          render.Model
}

const (
	// The list's capacities. Past mostLines an overlay is cut short.
	mostInstances = 2048
	mostLines     = 1 << 15

	fadeTime    = 0.4 // seconds to or from the calm view
	defaultHour = 10.5
)

// New uploads the shared models. keys tells the operator the keys, and may be empty.
func New(renderer *render.Renderer, keys string) *View {
	add := func(make func() *mesh.Mesh) render.Model { return renderer.AddModel(make()) }
	return &View{
		calm: 1, monitor: newMonitor(keys), traffic: NewTraffic(renderer), people: NewPeople(renderer),
		list: render.List{
			Instances: make([]render.Instance, 0, mostInstances), Lines: make([]render.Line, 0, mostLines),
			Labels: make([]render.Label, 0, 64), Notes: make([]render.Note, 0, 32),
		},
		models: kit{
			frame: add(models.Frame), handlebar: add(models.Handlebar),
			robot: add(models.Robot), eyes: add(models.RobotEyes), arm: add(models.RobotArm),
			square: add(models.Square), disc: add(models.Disc), arrow: add(models.Arrow), star: add(models.Star),
		},
	}
}

// Prepare uploads what a stage has of its own, which its first frame would otherwise do.
func (v *View) Prepare(stage Stage) {
	if shop, is := stage.(*Market); is && shop.kit == nil {
		shop.upload(v)
	}
}

func (v *View) reset() {
	l := &v.list
	*l = render.List{
		Seat: mgl32.Ident4(), Hour: defaultHour, Latitude: 45 * geom.Degree,
		Instances: l.Instances[:0], Ranks: l.Ranks[:0], Labels: l.Labels[:0], Lines: l.Lines[:0], Notes: l.Notes[:0],
	}
	v.monitor.reset()
}

// Calm is the empty sky in which a rider waits, with a line for the operator.
func (v *View) Calm(doing string, progress float64) *render.List {
	v.reset()
	v.calm, v.list.Calm = 1, 1
	v.note(render.Note{Corner: render.Centre, Size: 1.3, Progress: float32(progress)}, v.monitor.text().add(doing))
	return &v.list
}

// Compose fills the list with a stage at one moment.
func (v *View) Compose(stage Stage, scenery *render.Scenery, m *Moment) *render.List {
	v.reset()
	target := 0.0
	if m.Status.Calm {
		target = 1
	}
	v.calm = geom.Approach(v.calm, target, m.Elapsed/fadeTime)
	v.list.Scenery, v.list.Calm = scenery, float32(v.calm)
	stage.compose(v, m)
	v.composeAlerts(m)
	v.graph.compose(&v.list.Graph)
	return &v.list
}

func (v *View) place(model render.Model, transform mgl32.Mat4, tint mesh.Colour, onTop bool) {
	v.list.Instances = append(v.list.Instances, render.Instance{Model: model, Transform: transform, Tint: tint, OnTop: onTop, Seated: true})
}

func (m *Moment) mix(before, after float64) float64 { return before + (after-before)*m.Blend }

func (m *Moment) time() float64 { return m.mix(m.Before.Time, m.After.Time) }

// player is the body at this moment.
func (m *Moment) player() sim.Body {
	before, body := m.Before.Player, m.After.Player
	body.At.Vec = before.At.Lerp(body.At.Vec, m.Blend)
	body.Height = m.mix(before.Height, body.Height)
	body.Heading = before.Heading + geom.Wrap(body.Heading-before.Heading)*m.Blend
	body.Handlebar = m.mix(before.Handlebar, body.Handlebar)
	return body
}

func move(x, y, z float64) mgl32.Mat4 { return mgl32.Translate3D(float32(x), float32(y), float32(z)) }
func moveTo(p mgl32.Vec3) mgl32.Mat4  { return mgl32.Translate3D(p[0], p[1], p[2]) }
func yaw(angle float64) mgl32.Mat4    { return mgl32.HomogRotate3DY(float32(angle)) }
func pitch(angle float64) mgl32.Mat4  { return mgl32.HomogRotate3DX(float32(angle)) }
func roll(angle float64) mgl32.Mat4   { return mgl32.HomogRotate3DZ(float32(angle)) }
func scale(s float64) mgl32.Mat4      { return stretch(s, s, s) }
func stretch(x, y, z float64) mgl32.Mat4 {
	return mgl32.Scale3D(float32(x), float32(y), float32(z))
}

// smooth eases both ends of a change from 0 to 1.
func smooth(t float64) float64 { return 0.5 - math.Cos(math.Pi*t)/2 }
