// Package figure generates Pedal's people: a skeleton, skinned meshes at three
// levels of detail, and the build and looks that a seed stands for. It gives
// shapes only; behaviour/anim moves them.
package figure
