// Package shaders holds the renderer's GLSL, and joins its files into sources.
//
// Files that end in .vert and .frag are stages. Those that end in .glsl are
// pieces, which a stage takes in with a line such as #include "frame.glsl".
package shaders
