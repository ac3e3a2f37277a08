// Text that is part of a mesh.
#define VARYING in
#include "varyings.glsl"
#include "light.glsl"
#include "range.glsl"
#include "glyph.glsl"

layout(location = 0) uniform bool onTop;

out vec4 result;

void main() {
    vec3 ray = frame.eye[point.materialStyleEye.z].xyz - point.position;
    vec3 normal = normalize(point.normal), toEye = normalize(ray), colour = point.colour.rgb;
    // Multisampling can shade from outside a far quad, where other glyphs lie.
    float cover = weighted(ink(point.uv), colour) * (1.0 - smoothstep(0.01, 0.03, length(fwidth(point.uv))));
    vec2 fades = passed(point.position, point.range);
    if (!onTop) {
        colour = light(Finish(colour, 0.0, vec3(0.0), normal, point.openSky, 1.0), point.position, normal, toEye, true);
        colour = mix(colour, clearSky(-toEye), haze(length(ray)));
    }
    result = vec4(colour, cover * point.colour.a * (fades.x - fades.y));
}
