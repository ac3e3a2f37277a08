// Package gpx reads tracks as phones and watches save them, and writes GPX 1.1.
//
// It gives points as they were recorded: filtering out GPS noise is the caller's job.
package gpx
