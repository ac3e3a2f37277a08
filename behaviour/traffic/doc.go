// Package traffic drives cars round the rider, and works the traffic lights.
//
// Each car lays a smooth track along its side of the road (track.go), and may
// drive only on the part of it that it has claimed (claim.go). Where two claims
// cross, the earlier goes first, so cars never meet. A claim runs right through
// a junction, to room that nobody else will stand in, or stops short of it, so
// no junction can lock. What a car gives way to is in drive.go.
package traffic
