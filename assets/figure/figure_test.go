package figure

import (
	"math"
	"slices"
	"testing"

	"pedal/assets/mesh"
)

func TestEveryCutIsWholeAndWithinItsBudget(t *testing.T) {
	for i := range Cuts {
		for level, m := range Make(i) {
			if triangles := len(m.Indices) / 3; triangles > [...]int{16_000, 3_800, 1_000}[level] {
				t.Errorf("cut %d has %d triangles at level %d", i, triangles, level)
			}
			if low, high := Bounds(m.Vertices); !(math.Abs(float64(low[1])) < 0.005 && high[1] > 1.68 && high[1] < 1.81) {
				t.Errorf("cut %d at level %d spans %v to %v", i, level, low, high)
			}
			for v, s := range m.Skins {
				if sum := int(s.Weights[0]) + int(s.Weights[1]) + int(s.Weights[2]) + int(s.Weights[3]); sum != 255 || slices.Max(s.Joints[:]) >= Joints {
					t.Fatalf("cut %d at level %d: vertex %d has %+v", i, level, v, s)
				}
			}
			if share := insideOut(m.Mesh); share > 0.02 {
				t.Errorf("cut %d at level %d: %.1f%% of its skin is lit from behind", i, level, 100*share)
			}
		}
	}
}

// insideOut is the share of a mesh's area whose normals disagree with its winding.
func insideOut(m mesh.Mesh) float32 {
	var wrong, all float32
	for corners := range slices.Chunk(m.Indices, 3) {
		a, b, c := m.Vertices[corners[0]], m.Vertices[corners[1]], m.Vertices[corners[2]]
		face := b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position))
		all += face.Len()
		if face.Dot(unpackNormal(a.Normal).Add(unpackNormal(b.Normal)).Add(unpackNormal(c.Normal))) < 0 {
			wrong += face.Len()
		}
	}
	return wrong / all
}

func TestSeedsGiveEveryKindOfPerson(t *testing.T) {
	worn, dressed, children, old := map[int]bool{}, map[mesh.Palette]bool{}, 0, 0
	for seed := range uint32(5000) {
		own, staff := LooksOf(seed, false), LooksOf(seed, true)
		worn[own.Cut], worn[staff.Cut], dressed[own.Palette] = true, true, true
		if own.Child() {
			children++
		} else if own.Stature < 1.55 || own.Stature > 1.9 {
			t.Errorf("seed %d: %+v", seed, own.Build)
		} else if own.Age > 65 {
			old++
		}
		if cutAt(staff.Cut).top != apron || staff.Palette[skinDye-1] != own.Palette[skinDye-1] {
			t.Fatalf("seed %d has no uniform, or is someone else in it", seed)
		}
	}
	if len(worn) != Cuts || len(dressed) < 4500 || children < 200 || children > 500 || old < 1000 {
		t.Errorf("%d cuts, %d palettes, %d children and %d over 65", len(worn), len(dressed), children, old)
	}
}

func BenchmarkMakeEveryCut(b *testing.B) {
	var triangles [len(Details{})]int
	for b.Loop() {
		clear(triangles[:])
		for cut := range Cuts {
			for level, m := range Make(cut) {
				triangles[level] += len(m.Indices) / 3
			}
		}
	}
	for level, name := range []string{"fine", "middling", "coarse"} {
		b.ReportMetric(float64(triangles[level]/Cuts), name+"-triangles")
	}
}
