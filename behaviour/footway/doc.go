// Package footway is a town as walkers know it: where a body fits, a web of
// spots along its pavements and paths, the crossings that join them, and what
// is worth stopping for.
//
// No outline of a junction or a pavement is computed. Spots are dropped along
// each kerb wherever there is room, and those that see each other are linked,
// so a messy map gives a sparser web and never a wrong one.
package footway
