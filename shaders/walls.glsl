// The materials of buildings, from mesh.FirstWall.
#include "material.glsl"

// paintWall changes f, which starts as the plain colour. See material.glsl for
// Surface and Finish, and patterns.glsl for filtered patterns.
void paintWall(Surface s, inout Finish f) {
    f.albedo *= 0.94 + 0.12 * noise(s.uv);
}
