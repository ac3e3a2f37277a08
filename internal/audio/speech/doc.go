// Package speech turns text into clips with the system's own voices: SAPI's on
// Windows, and espeak-ng's elsewhere. It is slow, so never call it in a frame.
//
// Text is only ever data. It is never part of a command line, a script or markup.
package speech
