package importer

import (
	"pedal/navigation/geom"
	"pedal/world/town"
)

// keepsLeft finds the side of the road. The map's own evidence goes first,
// since keepLeftLands is coarse at borders.
func (s *site) keepsLeft() bool {
	votes := 0
	for _, way := range s.source.Ways {
		if !way.Tags.Is("junction", "roundabout") || way.Tags.Is("oneway", "-1") {
			continue
		}
		// Traffic that keeps left goes round clockwise; any arc of the circle shows which.
		points, _ := s.points(way.Nodes)
		if area := geom.Ring(points).Area(); area < -1 {
			votes++
		} else if area > 1 {
			votes--
		}
	}
	if votes != 0 {
		return votes > 0
	}
	count := func(country string) {
		if len(country) == 2 && among(country, keepLeftCountries) {
			votes++
		} else if len(country) == 2 && country[0] < 'a' {
			votes--
		}
	}
	for _, node := range s.source.Nodes {
		count(node.Tags.Get("addr:country"))
	}
	for _, way := range s.source.Ways {
		count(way.Tags.Get("addr:country"))
	}
	if votes != 0 {
		return votes > 0
	}
	return inKeepLeftLand(s.Projection.Centre)
}

const keepLeftCountries = "AG AI AU BB BD BM BN BS BT BW CC CK CX CY DM FJ FK GB GD GG GY HK ID IE IM IN JE JM JP KE KI KN KY " +
	"LC LK LS MO MS MT MU MV MW MY MZ NA NF NP NR NU NZ PG PK PN SB SC SG SH SR SZ TC TH TK TL TO TT TV TZ UG UK VC VG VI WS ZA ZM ZW"

// keepLeftLands are rough outlines as longitude, latitude, longitude, latitude…
// Two points stand for a box.
var keepLeftLands = map[string][]float64{
	"Britain and Ireland":           {-11, 51, -6.5, 49.6, -2, 50.2, 1.2, 50.8, 2.2, 52.5, 0, 61.2, -9, 58.5, -11, 54.5},
	"Channel Islands":               {-2.8, 49.1, -1.95, 49.8},
	"Malta":                         {14.1, 35.7, 14.7, 36.2},
	"Cyprus":                        {32.2, 34.5, 34.7, 35.8},
	"Japan":                         {122.8, 23.8, 131.5, 23.8, 143, 26, 146, 43.4, 145.3, 44.4, 141.5, 45.7, 139, 42.5, 132, 36.6, 129.2, 34.8, 128.3, 32.5, 126, 27},
	"Hong Kong":                     {113.82, 22.14, 114.45, 22.14, 114.45, 22.55, 114.15, 22.54, 113.9, 22.44},
	"Macau":                         {113.528, 22.1, 113.6, 22.217},
	"South Asia":                    {61.6, 25, 72, 17, 72, -1, 82.5, 5, 94.3, 6.5, 93.2, 14, 92.2, 20.8, 93.3, 23.9, 95.2, 26.6, 97.2, 28, 95.5, 29, 92, 27.8, 86, 28, 79, 31.3, 79, 34.3, 75, 37, 71.6, 36.4, 71, 34, 69.3, 31.9, 66.4, 30.9, 66.2, 29.8, 61, 29.6, 63.2, 27},
	"Thailand and Malaya":           {98, 7.5, 98.7, 10.3, 99.6, 11.8, 98.2, 15, 98.55, 16.7, 97.4, 18.5, 98, 19.7, 100.1, 20.4, 101.2, 19.5, 101, 17.6, 102.1, 18.1, 102.7, 17.88, 103.4, 18.4, 104.8, 17.4, 104.74, 16.5, 105.6, 15.6, 105.2, 14.3, 103, 14.3, 102.4, 13.5, 102.9, 11.6, 102, 9, 105, 2, 102, 1},
	"Indonesia to Australia":        {94.5, 6.2, 95, -13, 112, -36, 147, -45, 160, -32, 163, -10, 154, 0, 128, 4.7, 119.3, 4.6, 119.3, 5.5, 117, 7.4, 108, 5, 100, 6},
	"New Zealand":                   {166, -48, 179, -34},
	"Fiji and Tuvalu":               {176, -20, 180, -5},
	"Tonga":                         {-180, -22.5, -173, -15},
	"Samoa":                         {-173, -14.2, -171.3, -13.3},
	"Southern and eastern Africa":   {11.6, -17.3, 17, -35.5, 30, -35.5, 41, -16, 41.6, -1.7, 41, 2.8, 41.8, 3.95, 39.5, 3.4, 35.9, 4.6, 34, 4.2, 30.9, 3.6, 31.2, 2.2, 29.9, 0.6, 29.6, -1.35, 30.5, -1.05, 30.85, -2.4, 30.8, -3.3, 29.5, -4.6, 30.6, -8.2, 28.9, -8.5, 28.4, -11.6, 29.8, -12.2, 29.7, -13.4, 27.8, -12.25, 24, -11, 24, -13, 22, -13, 22, -16.2, 23.3, -17.6, 18.5, -17.39},
	"Mauritius":                     {57.2, -20.6, 63.6, -19.6},
	"Seychelles":                    {55, -5, 56, -3.6},
	"Guyana and Suriname":           {-61.3, 5.9, -59.6, 4, -59.8, 1.4, -54.1, 2.2, -54.05, 6.1, -59.8, 8.5},
	"Trinidad to St Lucia":          {-61.95, 10, -59.3, 14.2},
	"Dominica":                      {-61.55, 15.15, -61.2, 15.7},
	"Antigua, Montserrat, St Kitts": {-62.9, 16.6, -61.6, 17.75},
	"Anguilla":                      {-63.2, 18.15, -62.9, 18.3},
	"Virgin Islands":                {-65.1, 17.6, -64.2, 18.8},
	"Jamaica and Cayman":            {-81.5, 17.6, -76, 19.75},
	"Bahamas":                       {-79.4, 27.3, -79, 23.5, -73.7, 20.8, -71, 21, -76.5, 27.3},
	"Bermuda":                       {-65, 32.2, -64.5, 32.5},
	"Falklands":                     {-61.5, -52.5, -57.5, -51},
}

func inKeepLeftLand(at town.LatLon) bool {
	point := geom.V(at.Lon, at.Lat)
	for _, degrees := range keepLeftLands {
		var ring geom.Ring
		for i := 0; i < len(degrees); i += 2 {
			ring = append(ring, geom.V(degrees[i], degrees[i+1]))
		}
		if len(ring) == 2 && geom.BoxOf(ring...).Contains(point) || (geom.Polygon{ring}).Contains(point) {
			return true
		}
	}
	return false
}
