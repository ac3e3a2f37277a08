// Package geom is geometry on the ground plane. It imports nothing of ours.
//
// Units are metres and radians. X is east and Z is south, so north is -Z. A
// heading is a yaw about +Y: 0 faces north and positive turns left.
package geom
