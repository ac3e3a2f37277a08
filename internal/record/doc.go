// Package record keeps a clinic's patients, plans and rides in one SQLite file.
//
// A ride is stored with all that is needed to score it again: its track,
// events, settings, route and town. Only a Recorder's Sample, Event and Err may
// be called on the frame thread.
package record
