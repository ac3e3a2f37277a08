package crowd

import (
	"cmp"
	"math"
	"slices"

	"pedal/navigation/geom"
)

// MaxMembers limits a group, its leader apart.
const MaxMembers = 12

// Member is one follower.
type Member struct {
	Engagement float64 // 0 to 1
	Party      int     // members who share one other than 0 are friends
	Away       bool    // on business of their own, and given no place

	Rank   int      // from 0, the nearest to the leader
	Place  geom.Pos // to gather at
	Placed bool     // false if there was no room
}

// Pace is the speed at which a member makes up ground on a leader.
func (m *Member) Pace(leaders float64) float64 { return leaders * (1.15 + 0.35*m.Engagement) }

// Formation shapes a gathering. Lengths are in metres.
type Formation struct {
	Least     float64 // from the leader's centre to the nearest member's
	Clearance float64 // between neighbours in the front row
	Thinning  float64 // the share by which their spacing grows with each metre further back
}

// Ground says where a member may stand.
type Ground interface {
	// Holds reports whether there is room at a place, with an open way to it from the leader.
	Holds(leader, place geom.Pos) bool
}

// Group follows a leader in file, and gathers in front of them where they stop.
type Group struct {
	Formation
	Trail
	Members []Member // at most MaxMembers
}

// Order ranks the members: the most engaged first, each followed by their friends.
func (g *Group) Order() {
	var store [MaxMembers]int
	order := store[:len(g.Members)]
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := &g.Members[i], &g.Members[j]
		return cmp.Or(cmp.Compare(g.keenest(b), g.keenest(a)), a.Party-b.Party, cmp.Compare(b.Engagement, a.Engagement))
	})
	rank := 0
	for _, i := range order {
		g.Members[i].Rank = -1
		if !g.Members[i].Away {
			g.Members[i].Rank = rank
			rank++
		}
	}
}

// keenest is the highest engagement among a member and their friends.
func (g *Group) keenest(m *Member) float64 {
	most := m.Engagement
	for _, other := range g.Members {
		if m.Party != 0 && other.Party == m.Party {
			most = max(most, other.Engagement)
		}
	}
	return most
}

// Behind is how far a member walks behind the leader, in metres.
func (g *Group) Behind(m *Member) float64 {
	return g.Least + float64(m.Rank)*(2*BodyRadius+g.Clearance)
}

// Gather gives the members places in front of a leader, and reports whether all got one.
func (g *Group) Gather(leader geom.Pos, facing float64, ground Ground) bool {
	// Spare places let friends choose one beside each other.
	var store [2 * MaxMembers]geom.Pos
	free := g.places(store[:0:2*len(g.Members)], leader, facing, ground)
	all := true
	var last *Member
	for rank := range len(g.Members) {
		i := slices.IndexFunc(g.Members, func(m Member) bool { return m.Rank == rank })
		if i < 0 {
			break
		}
		m, choice := &g.Members[i], 0
		if m.Placed = len(free) > 0; !m.Placed {
			all = false
			continue
		}
		if last != nil && m.Party != 0 && m.Party == last.Party {
			for k, place := range free {
				if place.Dist(last.Place.Vec) < free[choice].Dist(last.Place.Vec) {
					choice = k
				}
			}
		}
		m.Place, last = free[choice], m
		free = slices.Delete(free, choice, choice+1)
	}
	return all
}

// places fills a slice to its capacity, nearest first, by sweeping arcs outwards.
// Taking whatever fits suits a square and a narrow pavement alike.
func (f Formation) places(places []geom.Pos, leader geom.Pos, facing float64, ground Ground) []geom.Pos {
	const (
		halfArc = 62 * geom.Degree
		sweep   = 0.25 // metres between tries, along an arc and between arcs
		deepest = 9    // metres
	)
	for radius := f.Least; radius < f.Least+deepest; radius += sweep {
		spacing := (2*BodyRadius + f.Clearance) * (1 + f.Thinning*(radius-f.Least))
		for try := 0.0; ; try++ {
			// From the middle outwards, to each side in turn.
			angle := math.Ceil(try/2) * sweep / radius * (1 - 2*math.Mod(try, 2))
			if math.Abs(angle) > halfArc {
				break
			}
			place := leader.Add(geom.Forward(facing + angle).Scale(radius)).On(leader.Level)
			crowded := slices.ContainsFunc(places, func(other geom.Pos) bool { return other.Dist(place.Vec) < spacing })
			if crowded || !ground.Holds(leader, place) {
				continue
			}
			if places = append(places, place); len(places) == cap(places) {
				return places
			}
		}
	}
	return places
}
