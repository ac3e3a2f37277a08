package town

import (
	"slices"

	"pedal/internal/disjoint"
	"pedal/navigation/route"
	"pedal/world/town/internal/access"
)

// Outdated reports whether the town was imported from a real map in format 1.
// A new import would add its steps, foot tunnels, barriers and access.
func (t *Town) Outdated() bool { return t.format1 && t.Credit != "" }

// InTunnel reports whether the map has the street in a tunnel, as one through a building is not.
func (s *Street) InTunnel() bool { return access.Tunnel(s.Tags.get) }

func (t Tags) get(key string) string { return t[key] }

// impliedLimits are those of each street that its kept tags show: one-way
// streets, and road tunnels with no pavement. Format 1 has no others.
func (t *Town) impliedLimits() []route.Limits {
	limits := make([]route.Limits, len(t.Streets))
	var bare []int
	for i, s := range t.Streets {
		order := access.Forward
		if s.Tags["oneway"] == "-1" {
			order = access.Backward
		}
		if access.Cycling(s.Tags.get) == order {
			limits[i] |= route.OneWay
		}
		if s.Cars && access.BareTunnel(s.Tags.get) {
			bare = append(bare, i)
		}
	}
	tunnels := disjoint.New(len(t.Network.Nodes))
	for _, i := range bare {
		for _, node := range t.Streets[i].Nodes {
			tunnels.Join(int(t.Streets[i].Nodes[0]), int(node))
		}
	}
	tunnelOf := func(street int) int { return tunnels.Of(int(t.Streets[street].Nodes[0])) }
	lengths := map[int]float64{}
	for _, i := range bare {
		nodes := t.Streets[i].Nodes
		for k := range nodes[1:] {
			lengths[tunnelOf(i)] += t.Network.Nodes[nodes[k]].Dist(t.Network.Nodes[nodes[k+1]])
		}
	}
	for _, i := range bare {
		if lengths[tunnelOf(i)] > access.Underpass {
			limits[i] |= route.NoWalking
		}
	}
	return limits
}

// readLimits reads what encodeLimits gave, and reports whether it was whole.
func (t *Town) readLimits(data []byte) bool {
	if len(data) > 0 {
		c := codec{data: data, reading: true}
		c.limits(t)
		return !c.damaged && len(c.data) == 0
	}
	for i, limits := range t.impliedLimits() {
		t.Streets[i].Limits = limits
	}
	for i, e := range t.Network.Edges {
		if e.Way >= 0 {
			t.Network.Edges[i].Limits = t.Streets[e.Way].Limits
		}
	}
	return true
}

// encodeLimits gives no bytes when the limits are only the implied ones, so
// that a town which format 1 could hold keeps its digest.
func (t *Town) encodeLimits() []byte {
	implied := t.impliedLimits()
	streetsAgree := slices.EqualFunc(t.Streets, implied, func(s Street, limits route.Limits) bool { return s.Limits == limits })
	edgesAgree := !slices.ContainsFunc(t.Network.Edges, func(e route.Edge) bool {
		return e.Way < 0 && e.Limits != 0 || e.Way >= 0 && e.Limits != implied[e.Way]
	})
	if t.format1 || streetsAgree && edgesAgree {
		return nil
	}
	return t.encode((*codec).limits)
}
