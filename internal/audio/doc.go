// Package audio places sounds about the rider's head, and plays or records them.
//
// The frame thread tells a Mixer what sounds now. The Mixer hands each whole
// frame to its outputs without allocating or waiting, and each output turns
// frames into samples on a goroutine of its own. Nothing here affects a scene.
package audio
