// The materials of the ground and what grows on it, from mesh.FirstGround.
#include "material.glsl"

// paintGround changes f, which starts as the plain colour. See material.glsl
// for Surface and Finish, and patterns.glsl for filtered patterns.
void paintGround(Surface s, inout Finish f) {
    f.albedo *= 0.9 + 0.2 * mottle(s.position.xz);
}
