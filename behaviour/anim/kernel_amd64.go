package anim

import (
	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/sys/cpu"
)

var wide = cpu.X86.HasAVX2 && cpu.X86.HasFMA

func mix(p, a, b pose, m mask, t, weight float32) {
	if !wide {
		mixPlain(p, a, b, m, t, weight)
		return
	}
	last := len(p) - 1
	_, _, _ = &a[last], &b[last], &m[last]
	mixWide(&p[0], &a[0], &b[0], &m[0], len(p), t, weight)
}

func toModel(model []mgl32.Mat4, p pose, parents []int32) {
	if !wide {
		toModelPlain(model, p, parents)
		return
	}
	last := len(model) - 1
	_, _ = &p[last/lanes], parents[last]
	toModelWide(&model[0], &p[0], &parents[0], len(model), &identity)
}

func multiply(out, a, b []mgl32.Mat4) {
	if !wide {
		multiplyPlain(out, a, b)
		return
	}
	_, _ = &a[len(out)-1], &b[len(out)-1]
	multiplyWide(&out[0], &a[0], &b[0], len(out))
}

//go:noescape
func mixWide(p, a, b *block, m *[lanes]float32, blocks int, t, weight float32)

//go:noescape
func toModelWide(model *mgl32.Mat4, p *block, parents *int32, joints int, root *mgl32.Mat4)

//go:noescape
func multiplyWide(out, a, b *mgl32.Mat4, count int)
