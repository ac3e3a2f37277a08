// All cascades in one pass, each clipped to its own part of the map.
#include "frame.glsl"
#include "placed.glsl"

out float gl_ClipDistance[2];

void main() {
    uint i = aCascadeFigure.x;
    vec3 p = (frame.toSun[i] * vec4(placePoint(pose()), 1.0)).xyz;
    gl_ClipDistance[0] = 1.0 + p.x;
    gl_ClipDistance[1] = 1.0 - p.x;
    gl_Position = vec4((p.x + 1.0 + 2.0 * float(i)) / float(CASCADES) - 1.0, p.y, p.z * 0.5 + 0.5, 1.0);
}
