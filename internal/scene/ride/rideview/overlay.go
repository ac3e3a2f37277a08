package rideview

import (
	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/internal/scene/ride/ridesim"
	"pedal/internal/sim"
	"pedal/internal/spatial"
	"pedal/internal/view"
	"pedal/navigation/geom"
	"pedal/render"
	"pedal/world/town"
)

// Overlay is one debugging picture, drawn in lines over the scene.
type Overlay struct {
	Name   string
	Draw   func(pen geom.Pen, near geom.Box)
	States bool // it also names what each person and car is doing
}

var inks = [...]mesh.Colour{
	geom.InkWall: mesh.RGB(0xff3b30), geom.InkObstacle: mesh.RGB(0xff9500), geom.InkAxis: mesh.RGB(0x00e5ff),
	geom.InkFaint: mesh.RGB(0x6fa8ff), geom.InkPath: mesh.RGB(0xffee00), geom.InkBody: mesh.RGB(0xffffff),
	geom.InkWish: mesh.RGB(0x34ff59), geom.InkVelocity: mesh.RGB(0xff4df0),
}

// pen draws just above the ground.
type pen struct {
	list *render.List
	town *town.Town
	near geom.Box
}

func (p *pen) Line(from, to geom.Pos, ink geom.Ink) {
	if len(p.list.Lines) < cap(p.list.Lines) && p.near.Overlaps(geom.BoxOf(from.Vec, to.Vec)) {
		p.list.Lines = append(p.list.Lines, render.Line{From: p.lift(from), To: p.lift(to), Colour: inks[ink]})
	}
}

func (p *pen) lift(at geom.Pos) mgl32.Vec3 {
	const aboveKerbs = 0.2 // metres
	return spatial.Lift(at.Vec, p.town.Height(at)+aboveKerbs)
}

func (r *View) composeOverlay(v *view.View, body sim.Body, now *ridesim.Snapshot) {
	const reach = 45 // metres
	v.Overlay %= len(r.Overlays) + 1
	if v.Overlay == 0 {
		return
	}
	overlay := r.Overlays[v.Overlay-1]
	r.pen = pen{&v.List, r.Town, geom.BoxOf(body.At.Vec).Grow(reach)}
	overlay.Draw(&r.pen, r.pen.near)
	if overlay.States {
		r.composeStates(v, now)
	}
	v.Note(render.Note{Corner: render.BottomRight}, v.Text().Add("Overlay: ").Add(overlay.Name).Add(". Guide: ").Add(now.Guide.State))
}
