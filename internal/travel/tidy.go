package travel

import (
	"slices"

	"pedal/navigation/geom"
	"pedal/navigation/steer"
)

// undoHairpins mends each place where a line runs past a node and comes back to it: it now stops at that node.
func (w *weaver) undoHairpins() {
	const passes = 3
	for range passes {
		for node := range w.out {
			for w.undoHairpin(nodeID(node)) {
			}
		}
	}
}

func (w *weaver) undoHairpin(node nodeID) bool {
	const acute, room = 0.6, 0.25 // the cosine of an angle; metres
	for _, short := range w.out[node] {
		for _, long := range w.out[node] {
			a, b := w.links[short], w.links[long]
			if a.length >= b.length || a.to == b.to || a.level != b.level || (a.is|b.is)&^minor != 0 || w.direction(short).Dot(w.direction(long)) < acute {
				continue
			}
			here, from, to := w.nodes[node].On(a.level), w.nodes[a.to].On(a.level), w.nodes[b.to].On(a.level)
			if !steer.Clear(w.web.Open, from, to, room) || w.climbs(from, to) || !w.web.Safe.Sees(from, to) && w.web.Safe.Sees(here, to) && w.web.Safe.Sees(here, from) {
				continue
			}
			w.drop(long)
			if !slices.ContainsFunc(w.out[a.to], func(id linkID) bool { return w.links[id].to == b.to }) {
				w.keep(offer{from: a.to, to: b.to, forth: b, back: w.links[long.back()], spare: w.spare[long/2]})
			}
			return true
		}
	}
	return false
}

// straighten takes the kinks out of each line, as far as there is room.
func (w *weaver) straighten() {
	const passes, settled, room = 10, 0.02, 0.55 // the last two in metres
	for range passes {
		for node, out := range w.out {
			if len(out) != 2 {
				continue
			}
			a, b := &w.links[out[0]], &w.links[out[1]]
			if (a.is|b.is)&^minor != 0 || a.level != b.level {
				continue
			}
			here, before, after := w.nodes[node].On(a.level), w.nodes[a.to].On(a.level), w.nodes[b.to].On(a.level)
			straight, _ := geom.Segment{A: before.Vec, B: after.Vec}.Nearest(here.Vec)
			moved := here.Lerp(straight, 0.6).On(a.level)
			if moved.Dist(here.Vec) < settled {
				continue
			}
			offRoad := steer.Clear(w.web.Safe, before, moved, room/2) && steer.Clear(w.web.Safe, moved, after, room/2)
			wasOnRoad := !w.web.Safe.Sees(before, here) || !w.web.Safe.Sees(here, after)
			doublesBack := here.Sub(before.Vec).Unit().Dot(after.Sub(here.Vec).Unit()) < 0.5
			if (offRoad || w.web.OnRoad(here) || wasOnRoad && doublesBack) && steer.Clear(w.web.Open, before, moved, room) && steer.Clear(w.web.Open, moved, after, room) {
				w.nodes[node] = moved.Vec
			}
		}
	}
}
