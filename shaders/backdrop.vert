// A rectangle that fills each eye's picture, infinitely far away.
#include "stereo.glsl"

out vec3 direction;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    direction = (frame.toRay[whichEye()] * vec4(corner, 1.0, 0.0)).xyz;
    emit(vec4(corner, 0.0, 1.0));
}
