// Package record keeps a clinic's patients, plans and sessions in one SQLite file.
//
// A session is stored with all that is needed to score it again: its track, events, settings and
// place. Its scene is only a name here, and its setup and score are that scene's own JSON. Only a
// Recorder's Log methods and Err may be called on the frame thread.
package record
