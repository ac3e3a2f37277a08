package town

// Projection maps latitude and longitude to metres about a town's centre.
type Projection struct {
	Centre LatLon
}

// LatLon is a point on the Earth, in WGS 84 degrees.
type LatLon struct{ Lat, Lon float64 }
