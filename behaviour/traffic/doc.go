// Package traffic drives cars round the rider, and works the traffic lights.
//
// Each car lays a smooth track along its side of the road (track.go), and may
// drive only on the part of it that it has claimed (claim.go). Claims never
// overlap, so cars never meet. A claim runs right through a junction or stops
// short of it, so no car waits inside one for another. What a car gives way to,
// and in what order, is in drive.go.
package traffic
