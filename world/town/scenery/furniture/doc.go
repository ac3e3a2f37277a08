// Package furniture decides where the small things of a street finally stand.
//
// A map puts a bench or a traffic light at a point, often on the street's
// centre line and facing nowhere. Here it is moved off the carriageway and
// turned. The package is plain Go and makes no triangles, so that people and
// cars can ask it the same as the scenery does.
package furniture
