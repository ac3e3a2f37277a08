// Package osm reads OpenStreetMap files into plain objects: XML, PBF and
// Overpass JSON, bare or packed with gzip or bzip2, told apart by content.
//
// It knows file formats and nothing of what a tag means.
package osm
