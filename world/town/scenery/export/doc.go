// Package export writes a town's scenery as a glTF model, for other programs.
//
// What Pedal's shaders draw is only sketched there: surfaces keep their
// colours, windows and doors become small repeating textures, and signs are blank.
package export
