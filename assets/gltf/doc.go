// Package gltf reads and writes glTF 2.0 models, as .gltf and .glb.
//
// A Model is plain arrays whose indices have all been checked: buffers,
// views and accessors do not leave this package. Reading touches no file
// outside the model's own folder, and never the network.
package gltf
