// Fading between levels of detail.
#include "frame.glsl"

const float FADE_SPREAD = 0.1; // of a limit, either side of it; render.fadeSpread

// passed is how far a local position is through the fades at a range's two limits.
vec2 passed(vec3 position, vec2 range) {
    vec2 t = distance(position, frame.head) / max(range, 1e-9);
    return clamp((t - 1.0) / (2.0 * FADE_SPREAD) + 0.5, 0.0, 1.0);
}
