// A cell of wall is one bay wide and one storey high, measured as if both were
// 3 m: x from -1.5 to 1.5, y from 0 to 3.
#include "material.glsl"

// Cell is a point in a cell, and the size of the pixel there.
struct Cell {
    vec2 p, width;
    float luck; // 0 to 1, the same all over the cell
};

// cellBox is 1 in a rectangle about the cell's middle line. It stays right
// when many cells share a pixel.
float cellBox(Cell c, float side, float low, float high) {
    return panes(c.p / 3.0 + vec2(0.5, 0.0), vec2(1.5 - side, low) / 3.0, vec2(1.5 + side, high) / 3.0, c.width / 3.0);
}

// cellSharp is 1 while things of a size can be made out.
float cellSharp(Cell c, float size) { return 1.0 - smoothstep(0.4 * size, 1.2 * size, max(c.width.x, c.width.y)); }
