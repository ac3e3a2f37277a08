layout(binding = 3) uniform sampler2D source;
layout(location = 1) uniform vec2 limit; // the middle of the last texel that was drawn

#ifdef DEPTH
layout(binding = 4) uniform sampler2D depth;
#endif

in vec2 uv;
out vec4 result;

void main() {
    vec2 at = min(uv, limit);
    result = vec4(textureLod(source, at, 0.0).rgb, 1.0);
#ifdef DEPTH
    gl_FragDepth = texelFetch(depth, ivec2(at * vec2(textureSize(depth, 0))), 0).r;
#endif
}
