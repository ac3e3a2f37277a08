package rideexport

import (
	"strconv"

	"pedal/device/action"
	"pedal/internal/record/export"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
	"pedal/world/town"
)

type sample = of[*therapy.Sample]

// channel is a column of a track, with what BIDS needs to know of it.
type channel struct {
	export.Column[sample]
	kind, component, point string
	indoors                bool // a GPS track does not have it
}

func signal(name, unit, about string, needs export.Extra, value func(*therapy.Sample) float64) export.Column[sample] {
	return export.Col(name, unit, about, func(s sample) string { return export.Number(value(s.item)) }).Only(needs)
}

func headPosition(axis int, name, about string) channel {
	return channel{signal("head_"+name+"_m", "m", "The head's place on the bike: "+about, "",
		func(s *therapy.Sample) float64 { return float64(s.Head.Position[axis]) }), "POS", name, "head", true}
}

func headFacing(part int, name string) channel {
	return channel{signal("head_q"+name, "", "The head's facing on the bike: the "+name+" of a unit quaternion.", "",
		func(s *therapy.Sample) float64 { return float64(s.Head.Orientation.V.Vec4(s.Head.Orientation.W)[part]) }), "ORNT", "quat_" + name, "head", true}
}

func degrees(name, about string, part func(town.LatLon) float64) channel {
	return channel{export.Col(name, "deg", about, func(s sample) string {
		if s.ride.Town.Digest == "" {
			return ""
		}
		return strconv.FormatFloat(part(s.ride.Town.LatLon(s.item.At.Vec)), 'f', 7, 64)
	}).Only(export.Coordinates), "MISC", "", "body", false}
}

func reading(name, unit, about string, of func(*action.Exercise) action.Reading) channel {
	return channel{export.Col(name, unit, about, func(s sample) string {
		return export.Optional(of(&s.item.Exercise).OrNil(), export.Number)
	}), "MISC", "", "bike", true}
}

// channels are a track's columns. Metres on the ground count as coordinates: the
// shape of a few streets can be found on a map. So does any signal that turns
// with the streets, since with the speed it draws that shape.
var channels = []channel{
	{export.Col("t_s", "s", "Time since the start signal. It stands still in pauses.", func(s sample) string {
		if s.ride.Untimed {
			return ""
		}
		return export.Number(s.item.Clock)
	}), "LATENCY", "", "", false},
	{signal("x_m", "m", "Metres east of the town's centre.", export.Coordinates, func(s *therapy.Sample) float64 { return s.At.X }), "POS", "x", "body", false},
	{signal("z_m", "m", "Metres south of the town's centre.", export.Coordinates, func(s *therapy.Sample) float64 { return s.At.Z }), "POS", "z", "body", false},
	{signal("level", "", "0 on the ground, above it on a bridge, below it in an underpass.", export.Coordinates,
		func(s *therapy.Sample) float64 { return float64(s.At.Level) }), "MISC", "", "body", true},
	degrees("lat", "Latitude (WGS 84).", func(at town.LatLon) float64 { return at.Lat }),
	degrees("lon", "Longitude (WGS 84).", func(at town.LatLon) float64 { return at.Lon }),
	{signal("heading_deg", "deg", "The way the bike points, anticlockwise from north.", export.Coordinates,
		func(s *therapy.Sample) float64 { return geom.Wrap(s.Heading) / geom.Degree }), "ORNT", "y", "body", true},
	{signal("steer", "", "The handlebar, from -1 (full left) to 1 (full right).", export.Coordinates, func(s *therapy.Sample) float64 { return s.Steer }), "MISC", "", "bike", true},
	{signal("speed_mps", "m/s", "Speed over the ground.", "", func(s *therapy.Sample) float64 { return s.Speed }), "MISC", "", "body", true},
	{signal("wheel_mps", "m/s", "The wheel's speed, before gain and comfort limits.", "", func(s *therapy.Sample) float64 { return s.Wheel }), "MISC", "", "bike", true},
	{signal("brake", "", "The brake, from 0 to 1.", "", func(s *therapy.Sample) float64 { return s.Brake }), "MISC", "", "bike", true},
	{signal("held_up", "", "1 while people or cars hold the rider up, else 0.", "", func(s *therapy.Sample) float64 {
		if s.HeldUp {
			return 1
		}
		return 0
	}), "MISC", "", "body", true},
	reading("cadence_rpm", "1/min", "Turns of the pedals, where the bike gives them.", func(e *action.Exercise) action.Reading { return e.Cadence }),
	reading("power_w", "W", "Power, where the bike gives it.", func(e *action.Exercise) action.Reading { return e.Power }),
	reading("heart_bpm", "1/min", "Heart rate, where it was measured.", func(e *action.Exercise) action.Reading { return e.Heart }),
	headPosition(0, "x", "to the right."), headPosition(1, "y", "above the ground."), headPosition(2, "z", "backwards."),
	headFacing(0, "x"), headFacing(1, "y"), headFacing(2, "z"), headFacing(3, "w"),
}

// motionColumns are the channels as columns, empty where a GPS track has nothing.
func motionColumns() (all export.Columns[sample]) {
	for _, c := range channels {
		if cell := c.Cell; c.indoors {
			c.Cell = func(s sample) string { return s.ride.indoors(cell(s)) }
		}
		all = append(all, c.Column)
	}
	return all
}

func samplesOf(r *ride, track *therapy.Track) export.Rows[sample] {
	return func(add func(sample)) error {
		for i := range track.Samples {
			add(sample{r, &track.Samples[i]})
		}
		return nil
	}
}

func isPosition(name string) bool {
	_, err := town.ParseLatLon(name)
	return err == nil
}
