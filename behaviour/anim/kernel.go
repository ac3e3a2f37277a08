package anim

import "github.com/go-gl/mathgl/mgl32"

// These three loops are most of the cost of a pose. Each has a twin in assembly,
// and a test holds them to the same answers.

// mixPlain moves p towards the pose that is t of the way from a to b, by a
// weight times each joint's share of the mask.
func mixPlain(p, a, b pose, m mask, t, weight float32) {
	for i := range p {
		to, a, b := &p[i], &a[i], &b[i]
		for lane := range lanes {
			w := weight * m[i][lane]
			at := func(row int) float32 { return lerp(a[row][lane], b[row][lane], t) }
			p.setRotation(i*lanes+lane, p.rotation(i*lanes+lane).towards(quat{at(0), at(1), at(2), at(3)}, w).unit())
			for row := translationRow; row < len(to); row++ {
				to[row][lane] = lerp(to[row][lane], at(row), w)
			}
		}
	}
}

var identity = mgl32.Ident4()

// toModelPlain gives each joint's space in the model's.
func toModelPlain(model []mgl32.Mat4, p pose, parents []int32) {
	for joint := range model {
		q, t, s, i := p.rotation(joint), p.translation(joint), p[joint/lanes][scaleRow:], joint%lanes
		x, y, z := q.rotate(vec{x: s[0][i]}), q.rotate(vec{y: s[1][i]}), q.rotate(vec{z: s[2][i]})
		model[joint] = mgl32.Mat4{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, t.x, t.y, t.z, 1}
		if parent := parents[joint]; parent >= 0 {
			model[joint] = model[parent].Mul4(model[joint])
		}
	}
}

func multiplyPlain(out, a, b []mgl32.Mat4) {
	for i := range out {
		out[i] = a[i].Mul4(b[i])
	}
}
