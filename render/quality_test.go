package render

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
)

func TestALowerResolutionShowsTheSamePicture(t *testing.T) {
	r := newRig(t)
	list := r.list(vec{0, 1.5, 0}, street(vec{})...)
	full := r.shoot(list, small, headset()...)
	r.shoot(r.list(vec{}, mesh.Part{Mesh: wall(vec{0, 0, -1}, 9, unlit(red))}), small, headset()...) // which must not show at the edges
	list.Quality.Resolution = 0.6
	coarse := r.shoot(list, small, headset()...)
	if coarse.Rect != full.Rect || differing(coarse, full, 0, 2) == 0 || differing(coarse, full, 0, 48) > small.X*small.Y/25 || count(coarse, like(red)) > 0 {
		t.Errorf("of %v, %d pixels differ much, and %d are stale", coarse.Rect, differing(coarse, full, 0, 48), count(coarse, like(red)))
	}
}

func TestOnlyGarnishAndFarShadowsGiveWay(t *testing.T) {
	r := newRig(t)
	list := r.list(vec{},
		mesh.Part{Mesh: wall(vec{-20, 0, -70}, 15, unlit(red)), To: 100, Garnish: true},
		mesh.Part{Mesh: wall(vec{20, 0, -70}, 15, unlit(blue)), To: 100},
		mesh.Part{Mesh: cube(vec{0, 0, 150}, 3, unlit(green)), Shadow: true})
	best := r.shoot(list, small, level(0.7))
	casters := r.Stats().ShadowTriangles
	list.Quality = Quality{Shadows: 0.25, Detail: 0.4}
	least := r.shoot(list, small, level(0.7))
	if count(best, like(red)) == 0 || count(least, like(red)) > 0 || count(best, like(blue)) == 0 || count(least, like(blue)) != count(best, like(blue)) {
		t.Errorf("garnish went from %d to %d pixels, and the rest from %d to %d", count(best, like(red)), count(least, like(red)), count(best, like(blue)), count(least, like(blue)))
	}
	if casters == 0 || r.Stats().ShadowTriangles > 0 {
		t.Errorf("far casters went from %d to %d triangles", casters, r.Stats().ShadowTriangles)
	}
}

func TestWhatALensHidesIsNotShadedNorMirrored(t *testing.T) {
	r := newRig(t)
	list, eyes := r.list(vec{}, mesh.Part{Mesh: wall(vec{0, 0, -1}, 9, unlit(red))}), []Eye{level(0.785), level(0.785)}
	eyes[0].Hidden = []mgl32.Vec2{{-1, -1}, {0, -1}, {-1, 0}} // an eighth
	black := like(mesh.RGB(0))
	shot := r.shoot(list, small, eyes...)
	if hidden := count(shot, black); abs(float32(hidden)/float32(small.X*small.Y)-0.125) > 0.01 || !black(shot.RGBAAt(2, small.Y-3)) {
		t.Errorf("%d pixels are hidden", hidden)
	}
	mirror, err := r.MirrorShot(list, image.Pt(64, 36))
	r.must(err)
	if count(mirror, black) > 0 {
		t.Errorf("%d of them show in the mirror", count(mirror, black))
	}
	r.shoot(list, small, eyes...)
	if gpu := r.Stats().GPU; abs(gpu.Overdraw-15.0/16) > 0.01 || gpu.Total() == 0 {
		t.Errorf("measured as %+v", gpu)
	}
}

func TestALeakedObjectIsCounted(t *testing.T) {
	r := newRig(t)
	r.shoot(&List{}, small, level(1))
	before, scenery := r.Objects(), r.NewScenery()
	scenery.Add(mesh.Tile{Parts: street(vec{})})
	with := r.Objects()
	scenery.Release()
	if with != before+2 || r.Objects() != before {
		t.Errorf("%d objects, then %d with scenery, then %d", before, with, r.Objects())
	}
}
