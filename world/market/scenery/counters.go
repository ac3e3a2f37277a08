package scenery

import (
	"strconv"

	"pedal/assets/mesh"
	"pedal/world/market"
)

// A counter's lamp, which says whether it is open, in the counter's space.
const (
	LampRight, LampAlong, LampHeight = market.DeskRight - 0.45, 0.1, 2.12
	BeltWidth                        = market.DeskWidth - 0.1
)

func (s *site) addCounters() {
	for i, c := range s.Checkouts {
		var m mesh.Mesh
		addDesk(&m)
		m.Cylinder(steel, v(LampRight, 0, -LampAlong), v(LampRight, LampHeight+0.1, -LampAlong), 0.025, 0.025, 8)
		s.sign(&m, strconv.Itoa(i+1), glowing(0x176044), v(LampRight, LampHeight+0.33, -LampAlong), v(1, 0, 0), 0.56, 0.46)
		s.put(c.Frame, mesh.Part{Mesh: m})
	}
	for _, lane := range s.Lanes[len(s.Checkouts):] {
		var m mesh.Mesh
		w, length := lane.Area.Width/2, lane.Area.Depth/2
		addRail(&m, -w, -length, length)
		addRail(&m, w, -length, length)
		s.hang(&m, s.Book.Title("queue here"), glowing(0x176044), 0, length, 1, 0)
		s.put(lane.Area.Frame, mesh.Part{Mesh: m})
	}
}

func addDesk(m *mesh.Mesh) {
	const (
		left, right = market.DeskRight - market.DeskWidth/2, market.DeskRight + market.DeskWidth/2
		top, end    = market.DeskHeight, -market.CounterLength
		behind      = market.LaneWidth - 0.4 - market.CounterWidth
		lip         = 0.03
	)
	m.Box(slate, v(left+0.04, 0, end+0.04), v(right-0.04, 0.1, -0.04))
	m.Box(livery, v(left, 0.1, end), v(right, top-0.1, 0))
	m.Box(steel, v(left, top-0.1, end), v(right, top, 0))
	m.Box(enamel, v(left, top, end), v(left+lip, top+lip, 0))
	m.Box(enamel, v(right-lip, top, end), v(right, top+lip, 0))
	m.Box(enamel, v(left+lip, top, end), v(right-lip, top+2*lip, end+lip))
	level(m, over(plain(0x2b2e31), 1), market.DeskRight-BeltWidth/2, market.DeskRight+BeltWidth/2, -market.BeltEnd, -market.BeltStart, top)
	level(m, over(plain(0x20262c), 1), left+0.14, right-0.14, -market.ScannerAt-0.14, -market.ScannerAt+0.14, top)
	level(m, over(glowing(0xe0483c), 2), left+0.18, right-0.18, -market.ScannerAt-0.006, -market.ScannerAt+0.006, top)

	// The cashier's side: a partition, and a cabinet with the till at each end of their place.
	m.Box(enamel, v(behind, 0, end), v(behind+0.04, top, 0))
	m.Box(timber, v(behind+0.04, 0, -market.ScannerAt+0.6), v(left, top-0.06, 0))
	m.Box(timber, v(behind+0.04, 0, end), v(left, top-0.06, -market.ScannerAt-0.6))
	const till = -market.ScannerAt - 0.85
	m.Box(slate, v(left-0.45, top-0.06, till-0.2), v(left-0.05, top+0.04, till+0.2))
	m.Box(slate, v(left-0.42, top+0.12, till-0.02), v(left-0.08, top+0.38, till+0.02))
	m.Box(glowing(0x9fd3e8), v(left-0.4, top+0.14, till-0.022), v(left-0.1, top+0.36, till+0.022))
	m.Box(slate, v(left-0.27, top, till-0.015), v(left-0.23, top+0.12, till+0.015))

	x, along := market.Checkout{Frame: world}.Local(market.Checkout{Frame: world}.Terminal())
	m.Cylinder(steel, v(x, top, -along), v(x, market.TerminalHeight-0.03, -along), 0.012, 0.012, 6)
	m.Beam(slate, v(x+0.05, market.TerminalHeight-0.05, -along), v(x-0.05, market.TerminalHeight+0.05, -along), 0.09, 0.03)
	m.Beam(glowing(0x9fe8bd), v(x+0.003, market.TerminalHeight+0.003, -along), v(x-0.04, market.TerminalHeight+0.046, -along), 0.07, 0.028)
}

// addFittings adds the posts of gates, and the rails and hoods of the rows of carts.
func (s *site) addFittings() {
	for _, gate := range s.Gateways {
		var m mesh.Mesh
		for _, x := range [...]float64{-gate.Width / 2, gate.Width / 2} {
			m.Cylinder(steel, v(x, 0, 0), v(x, market.RailHeight+0.08, 0), 0.05, 0.05, 10)
		}
		s.put(gate.Frame, mesh.Part{Mesh: m})
	}
	for _, row := range s.Rows {
		const w, hood, height = market.RowWidth / 2, market.RowHood - market.RowDepth, 1.2
		var m mesh.Mesh
		addRail(&m, -w, hood, 0)
		addRail(&m, w, hood, 0)
		m.Box(livery, v(-w, 0, -market.RowDepth), v(w, height, hood))
		front(&m, plain(0x1c2622), 0.35, -0.35, 0, height-0.12, hood+0.003)
		s.put(row.Frame, mesh.Part{Mesh: m, Shadow: true})
	}
}
