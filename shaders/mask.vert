// What the lenses hide, at the nearest depth; render.maskCorner is Corner's twin.
#include "stereo.glsl"

struct Corner {
    vec2 at;
    int eye;
};
layout(std430, binding = 0) readonly buffer Corners { Corner corners[]; };

void main() {
    Corner corner = corners[gl_VertexID];
    // The other eye's triangles shrink to nothing.
    emit(vec4(corner.eye == whichEye() ? corner.at : vec2(0.0), 1.0, 1.0));
}
