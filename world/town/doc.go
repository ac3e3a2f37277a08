// Package town is what stands where in a real or invented town: streets,
// buildings, places, and the graph and grid that a rider moves on.
//
// It is plain Go over navigation. Map files are read in town/osm, and meshes
// are made in town/scenery. Latitude and longitude stop here.
package town
