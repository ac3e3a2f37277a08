package route

import "pedal/navigation/geom"

const (
	spacing = 1.0 // metres between a line's points
	// rounding passes spread a corner over about 4 m each way, as a cyclist takes it.
	rounding = 28
	// A point may give up this share of its room to round a corner, but keeps
	// leastRoom from walls and kerbs wherever the street allows.
	roomGivenUp = 0.35
	leastRoom   = 1.3 // metres
	ampleRoom   = 5.0 // metres; more is not measured
)

// sample puts points along the centre lines of legs. A change of level has a
// point on each side of it, at the same spot.
func (s *Streets) sample(legs []leg) []Point {
	var points []Point
	carried := 0.0 // from the start of this leg to the next point
	var last Point
	for _, l := range legs {
		length := l.A.Dist(l.B)
		if length < 1e-6 {
			continue
		}
		edge := s.Edges[l.edge]
		point := Point{Pos: l.A.On(edge.Level), Left: edge.Left, Right: edge.Right}
		if whole := s.Segment(l.edge); whole.B.Sub(whole.A).Dot(l.B.Sub(l.A)) < 0 {
			point.Left, point.Right = point.Right, point.Left
		}
		if len(points) > 0 && last.Level != edge.Level {
			points, carried = append(points, last), 0
		}
		for ; carried < length; carried += spacing {
			point.Vec = l.A.Lerp(l.B, carried/length)
			points = append(points, point)
		}
		carried -= length
		last = point
		last.Vec = l.B
	}
	if len(points) == 0 {
		return nil
	}
	return append(points, last)
}

// relax rounds the line's corners as far as the grid leaves room, and measures it.
func (s *Streets) relax(points []Point) {
	centres := make([]geom.Vec, len(points))
	room := make([]float64, len(points)) // what each point has now, at least
	need := make([]float64, len(points))
	for i, p := range points {
		centres[i] = p.Vec
		room[i] = s.Grid.Clearance(p.Pos, ampleRoom)
		need[i] = max(room[i]*(1-roomGivenUp), min(room[i], leastRoom))
	}
	for range rounding {
		before := points[0]
		for i := 1; i < len(points)-1; i++ {
			here, after := points[i], points[i+1]
			moved := here.Lerp(before.Lerp(after.Vec, 0.5), 0.5)
			pinned := before.Level != here.Level || after.Level != here.Level
			before = here
			if pinned {
				continue
			}
			left := room[i] - moved.Dist(here.Vec)
			if left < need[i] {
				left = s.Grid.Clearance(moved.On(here.Level), ampleRoom)
			}
			if left >= need[i] {
				points[i].Vec, room[i] = moved, left
			}
		}
	}
	for i := range points {
		// The street's edges stay where they were when the line moves across it.
		forward := centres[min(i+1, len(points)-1)].Sub(centres[max(i-1, 0)]).Unit()
		shift := forward.Cross(points[i].Sub(centres[i]))
		points[i].Left, points[i].Right = max(points[i].Left-shift, 1), max(points[i].Right+shift, 1)
		if i > 0 {
			points[i].Along = points[i-1].Along + points[i].Dist(points[i-1].Vec)
		}
	}
}

// checkpoints each stand at the last point that can be seen from the one before.
func (s *Streets) checkpoints(r *Route) []Checkpoint {
	const farthest = 80 // metres: a lost rider is led back to one, so a long avenue gets several
	var checkpoints []Checkpoint
	for from := 0; from < len(r.Points)-1; {
		origin, to := r.Points[from], from+1
		for to+1 < len(r.Points) {
			next := r.Points[to+1]
			doublesBack := next.Dist(origin.Vec) < r.Points[to].Dist(origin.Vec)-spacing/2
			if doublesBack || next.Along-origin.Along > farthest || !s.Grid.Sees(origin.Pos, next.Pos) {
				break
			}
			to++
		}
		p := r.Points[to]
		checkpoints = append(checkpoints, Checkpoint{p.Pos, p.Along, max(p.Left+p.Right, ArrivalRadius)})
		from = to
	}
	return checkpoints
}
