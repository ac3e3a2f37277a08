package shop

import (
	"pedal/internal/webmap"
	"pedal/navigation/geom"
	"pedal/world/market"
)

// webMap draws a supermarket as if it were a town, its furniture being buildings.
func webMap(m *market.Market) *webmap.Map {
	floor := m.Floor
	c := &webmap.Map{
		Name: m.Layout.Shop.Name, Box: webmap.LineOf(m.Grounds.Min, m.Grounds.Max), Lines: []webmap.Shape{}, Streets: []webmap.Street{}, Places: []webmap.Place{},
		Areas: []webmap.Shape{{Kind: "square", Lines: []webmap.Line{webmap.LineOf(floor.Min, geom.V(floor.Max.X, floor.Min.Z), floor.Max, geom.V(floor.Min.X, floor.Max.Z))}}},
	}
	for _, solid := range m.Solids {
		if solid.Stuff&market.Rules == 0 {
			c.Buildings = append(c.Buildings, webmap.Shape{Lines: []webmap.Line{webmap.LineOf(solid.Ring()...)}})
		}
	}
	named := map[market.Department]bool{}
	for _, face := range m.Faces {
		if !named[face.Department] {
			named[face.Department] = true
			c.Places = append(c.Places, webmap.Place{Name: string(face.Department), Kind: "department", At: webmap.LineOf(face.At)})
		}
	}
	return c
}
