// Reading the font atlas.

layout(binding = 1) uniform sampler2D atlas;

const float SPREAD = 6.0; // texels from the outline at which distance runs out

// ink is how much of this pixel a glyph covers. Close up, the distance to its
// outline gives a sharp edge at any size. Far off, where that would sparkle,
// mipmaps of its coverage take over.
float ink(vec2 uv) {
    vec2 texel = uv * vec2(textureSize(atlas, 0)), dx = dFdx(texel), dy = dFdy(texel);
    float texelsPerPixel = max(length(dx), length(dy));
    float inside = (textureLod(atlas, uv, 0.0).r - 0.5) * 2.0 * SPREAD;
    float near = clamp(inside / (0.5 * (length(dx) + length(dy)) + 1e-6) + 0.5, 0.0, 1.0);
    // Four taps from a finer level are sharper than one, at a slant too.
    vec2 a = 0.125 * dFdx(uv) + 0.375 * dFdy(uv), b = 0.375 * dFdx(uv) - 0.125 * dFdy(uv);
    // Letters too small to read are softened further, and so stay steady.
    float softness = mix(0.42, 0.8, smoothstep(6.0, 12.0, texelsPerPixel));
    float level = log2(max(softness * min(length(dx), length(dy)), 0.25 * texelsPerPixel) + 1e-6);
    float far = 0.25 * (textureLod(atlas, uv + a, level).g + textureLod(atlas, uv - a, level).g
                      + textureLod(atlas, uv + b, level).g + textureLod(atlas, uv - b, level).g);
    return mix(near, far, smoothstep(0.8, 1.6, texelsPerPixel));
}

// weighted evens out the look of light and dark ink. Blending is linear, which
// the eye takes for thin dark strokes and fat light ones.
float weighted(float cover, vec3 colour) {
    float lightness = sqrt(clamp(dot(colour, vec3(0.25, 0.65, 0.1)), 0.0, 1.0));
    return cover + cover * (1.0 - cover) * mix(0.7, -0.6, lightness);
}
