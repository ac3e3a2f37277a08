#include "stereo.glsl"

struct End {
    vec3 position; // local
    uint colour;
};
layout(std430, binding = 0) readonly buffer Ends { End ends[]; };

out vec4 colour;

// Lines are often drawn on the ground itself, so they come a little forward.
const float FORWARD = 1.02;

void main() {
    End end = ends[gl_VertexID];
    colour = fromSRGB(unpackUnorm4x8(end.colour));
    emit(frame.toClip[whichEye()] * vec4(end.position, 1.0) * vec4(1.0, 1.0, FORWARD, 1.0));
}
