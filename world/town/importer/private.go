package importer

import (
	"cmp"
	"math"
	"slices"

	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// Lengths are in metres, from the middle of a house.
const (
	farFromStreet = 45 // beyond this a house needs a way of its own
	nearOwnWay    = 25
)

const dwellings = "house detached semidetached_house terrace residential apartments bungalow static_caravan"

func (p *piece) isPrivate() bool { return p.way != nil && p.way.private }

// dropPrivateWays keeps only those that lead from the public streets to a home far from them.
func (n *ways) dropPrivateWays() {
	public := n.groups(func(p *piece) bool { return !p.isPrivate() }, anyNode)
	if len(public) == 0 {
		n.pieces = nil
		return
	}
	main, onMain := map[*piece]bool{}, map[route.NodeID]bool{}
	for _, i := range slices.MaxFunc(public, func(a, b []int) int { return cmp.Compare(n.totalLength(a), n.totalLength(b)) }) {
		p := &n.pieces[i]
		main[p], onMain[p.From], onMain[p.To] = true, true, true
	}
	needed := make([]bool, len(n.pieces))
	// serve marks the way that a house far from the streets stands on.
	serve := func(house geom.Vec, wanted func(*piece) bool) {
		own, least := -1, math.Inf(1)
		for _, i := range n.nearby.Around(house, farFromStreet) {
			switch p, metres := &n.pieces[i], n.line(i).Dist(house); {
			case main[p] && metres <= farFromStreet:
				return
			case metres <= nearOwnWay && metres < least && wanted(p):
				own, least = i, metres
			}
		}
		if own >= 0 {
			needed[own] = true
		}
	}
	for _, place := range n.Places {
		if place.Kind == "address" {
			serve(place.At, anyPiece)
		}
	}
	for _, b := range n.Buildings {
		if b.Type == "yes" || among(b.Type, dwellings) {
			serve(geom.BoxOf(b.Outline[0]...).Centre(), func(p *piece) bool { return b.Type != "yes" || among(p.way.Class, "residential living_street") })
		}
	}

	dropped := make([]bool, len(n.pieces))
	for _, estate := range n.groups(func(p *piece) bool { return !main[p] }, func(node route.NodeID) bool { return !onMain[node] }) {
		reached := slices.ContainsFunc(estate, func(i int) bool { return onMain[n.pieces[i].From] || onMain[n.pieces[i].To] })
		lived := slices.ContainsFunc(estate, func(i int) bool { return needed[i] })
		for _, i := range estate {
			dropped[i] = n.pieces[i].isPrivate() && !(reached && lived)
		}
	}
	n.drop(dropped)
}
