// Package buildings makes the meshes of a town's buildings: walls, roofs,
// doors, shop fronts and their signs.
//
// Triangles give a building its shape; shaders/walls.glsl draws its windows
// and masonry. Where the map is silent the look is fixed by the building's id.
package buildings
