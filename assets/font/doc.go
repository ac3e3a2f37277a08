// Package font turns text in any script into quads on an atlas of glyphs.
//
// Latin, Greek and Cyrillic come from a built-in face. The system's fonts are
// searched the first time that a letter is missing from it. The package is plain
// Go: the renderer copies the atlas to the GPU, patch by patch.
package font
