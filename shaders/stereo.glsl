// Both eyes in one pass: each thing is drawn as two instances, and each
// instance is squeezed into its own half of a double-wide target.
#include "frame.glsl"

out float gl_ClipDistance[1];

int whichEye() { return gl_InstanceID & (frame.eyes - 1); }

void emit(vec4 clip) {
    float side = float(whichEye() * 2 - (frame.eyes - 1)); // -1 left, 1 right, 0 alone
    gl_ClipDistance[0] = clip.w + side * clip.x;
    gl_Position = vec4((clip.x + side * clip.w) / float(frame.eyes), clip.yzw);
}
