// Package ridereport is the rides' part of a patient's report: a map, a learning curve and the
// junctions of each route.
package ridereport
