// Package look reads the tags that say how a building looks: colours,
// materials and roof shapes, as mappers type them.
//
// The importer uses it to count what cannot be read, and the scenery to draw
// what can.
package look
