// Package report lays a patient's rides out as one printable HTML page that
// needs no network and runs no script. It describes, and never diagnoses.
package report
