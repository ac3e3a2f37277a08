// Package report lays a patient's record out as one printable HTML page that needs no network and runs
// no script. Each scene brings its own part. It describes, and never diagnoses.
package report
