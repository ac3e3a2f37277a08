// Package session runs any scene: it prepares, supervises, records, scores and replays it, and lets a
// console follow it. Typed orders go in, and live state comes out.
//
// A scene is a Scene, which scene.go describes. This package imports none of them.
package session
