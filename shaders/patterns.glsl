// Patterns that never shimmer: each is averaged over the pixel, and settles to
// its mean as it grows too fine to see. Those with no width argument take
// derivatives, so call them outside branches that vary within a triangle.
//
// They call each other little. A driver inlines every call, hundreds in all, and
// that is most of the time that it takes to link them.

// footprint is how much x changes across one pixel.
float footprint(float x) { return max(fwidth(x), 1e-4); }
vec2 footprint(vec2 p) { return max(fwidth(p), 1e-4); }

// detail is 1 while a pattern of period 1 in x is clearly seen, and falls to 0
// before it would alias. Fade with it whatever is picked for each cell.
float detail(float x) { return 1.0 - smoothstep(0.2, 0.6, fwidth(x)); }
float detail(vec2 p) { return 1.0 - smoothstep(0.2, 0.6, max(fwidth(p.x), fwidth(p.y))); }

// edge is step(at, x), over a pixel that is width wide.
float edge(float x, float at, float width) { return clamp((x - at) / width + 0.5, 0.0, 1.0); }
float edge(float x, float at) { return edge(x, at, footprint(x)); }

// band is 1 where x lies between low and high.
float band(float x, float low, float high, float width) {
    vec2 edges = clamp((x - vec2(low, high)) / width + 0.5, 0.0, 1.0);
    return edges.x - edges.y;
}
float band(float x, float low, float high) { return band(x, low, high, footprint(x)); }

// box is 1 where p lies between two corners.
float box(vec2 p, vec2 low, vec2 high, vec2 width) {
    vec4 edges = clamp((p.xyxy - vec4(low, high)) / width.xyxy + 0.5, 0.0, 1.0);
    return (edges.x - edges.z) * (edges.y - edges.w);
}
float box(vec2 p, vec2 low, vec2 high) { return box(p, low, high, footprint(p)); }

// stripes is 1 where fract(x) lies between low and high.
float stripes(float x, float low, float high, float width) {
    float duty = high - low;
    vec2 ends = fract(x - low) + vec2(-0.5, 0.5) * width;
    vec2 sums = floor(ends) * duty + min(fract(ends), duty);
    // A box filter alone lets slow beats through once the period nears a pixel.
    return mix((sums.y - sums.x) / width, duty, smoothstep(0.35, 0.8, width));
}
float stripes(float x, float low, float high) { return stripes(x, low, high, footprint(x)); }

// panes is 1 where fract(p) lies between two corners: stripes, both ways at once.
float panes(vec2 p, vec2 low, vec2 high, vec2 width) {
    vec2 duty = high - low;
    vec4 ends = fract(p - low).xyxy + vec4(-0.5, -0.5, 0.5, 0.5) * width.xyxy;
    vec4 sums = floor(ends) * duty.xyxy + min(fract(ends), duty.xyxy);
    vec2 both = mix((sums.zw - sums.xy) / width, duty, smoothstep(0.35, 0.8, width));
    return both.x * both.y;
}
float panes(vec2 p, vec2 low, vec2 high) { return panes(p, low, high, footprint(p)); }

// grid is 1 on lines through whole values of p. Thickness is a share of a cell.
float grid(vec2 p, vec2 thickness) { return 1.0 - panes(p, thickness / 2.0, 1.0 - thickness / 2.0); }

// hash is 0 to 1, and the same all over the unit cell that holds p.
float hash(vec2 p) {
    uvec2 cell = uvec2(ivec2(floor(p)));
    uint h = cell.x * 0x9E3779B1u + cell.y * 0x85EBCA77u;
    h = (h ^ h >> 15) * 0x2C1B3C6Du;
    h = (h ^ h >> 13) * 0x297A2D39u;
    return float(h >> 8) / 16777216.0;
}

// cells is hash, settling to 0.5.
float cells(vec2 p) { return mix(0.5, hash(p), detail(p)); }

// rawNoise is smooth, 0 to 1, with features about 1 across. It is not filtered.
float rawNoise(vec2 p) {
    vec2 cell = floor(p), t = smoothstep(0.0, 1.0, p - cell);
    // The hashes of the cell's four corners, at once.
    uvec4 h = (uint(int(cell.x)) + uvec4(0, 1, 0, 1)) * 0x9E3779B1u + (uint(int(cell.y)) + uvec4(0, 0, 1, 1)) * 0x85EBCA77u;
    h = (h ^ h >> 15) * 0x2C1B3C6Du;
    vec4 corners = vec4((h ^ h >> 13) * 0x297A2D39u >> 8) / 16777216.0;
    vec2 sides = mix(corners.xz, corners.yw, t.x);
    return mix(sides.x, sides.y, t.y);
}

// noise is rawNoise, settling to 0.5.
float noise(vec2 p) { return mix(0.5, rawNoise(p), detail(p)); }

// mottle is three octaves of noise, turned so that no grid shows.
float mottle(vec2 p) {
    const mat2 octave = mat2(1.7, 1.3, -1.3, 1.7);
    return 0.55 * noise(p) + 0.3 * noise(octave * p) + 0.15 * noise(octave * octave * p);
}
