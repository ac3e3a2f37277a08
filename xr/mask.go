package xr

// #include "binding.h"
import "C"

import (
	"runtime"

	"github.com/go-gl/mathgl/mgl32"
)

// readMasks asks what the lenses hide. Where the runtime does not say, or talks nonsense, nothing is.
func (s *session) readMasks() {
	if s.instance.has(maskExtension) {
		s.hidden = [2][]mgl32.Vec2{s.readMask(0), s.readMask(1)}
	}
}

func (s *session) readMask(eye C.uint32_t) (corners []mgl32.Vec2) {
	const mostCorners = 1 << 14
	mask := C.XrVisibilityMaskKHR{_type: C.XR_TYPE_VISIBILITY_MASK_KHR}
	ask := func() bool {
		result := C.xrGetVisibilityMaskKHR(s.handle, stereo, eye, C.XR_VISIBILITY_MASK_TYPE_HIDDEN_TRIANGLE_MESH_KHR, &mask)
		return result == C.XR_SUCCESS && min(mask.vertexCountOutput, mask.indexCountOutput) > 0 && max(mask.vertexCountOutput, mask.indexCountOutput) <= mostCorners
	}
	if !ask() {
		return nil
	}
	vertices, indices := make([]C.XrVector2f, mask.vertexCountOutput), make([]C.uint32_t, mask.indexCountOutput)
	var pins runtime.Pinner
	defer pins.Unpin()
	pins.Pin(&vertices[0])
	pins.Pin(&indices[0])
	mask.vertices, mask.vertexCapacityInput = &vertices[0], mask.vertexCountOutput
	mask.indices, mask.indexCapacityInput = &indices[0], mask.indexCountOutput
	if !ask() {
		return nil
	}
	for _, i := range indices[:min(int(mask.indexCountOutput), len(indices))] {
		if int(i) >= len(vertices) {
			return nil
		}
		corners = append(corners, mgl32.Vec2{float32(vertices[i].x), float32(vertices[i].y)})
	}
	return corners
}
