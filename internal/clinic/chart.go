package clinic

import (
	"math"

	"pedal/internal/record"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

// Chart is what a page needs to draw a town from above. Lines are x, z, x, z...
// in the town's metres.
type Chart struct {
	Name      string        `json:"name"`
	Credit    string        `json:"credit"`
	Centre    [2]float64    `json:"centre"` // [lon, lat] of 0, 0
	Box       chartLine     `json:"box"`
	Areas     []chartShape  `json:"areas"`
	Lines     []chartShape  `json:"lines"`
	Buildings []chartShape  `json:"buildings"`
	Streets   []chartStreet `json:"streets"`
	Places    []chartPlace  `json:"places"`
}

type chartLine []float32

type chartShape struct {
	ID    town.ID     `json:"id,omitempty"`
	Kind  string      `json:"kind,omitempty"`
	Name  string      `json:"name,omitempty"`
	Lines []chartLine `json:"lines"` // the rings of an outline, the outer first
}

type chartStreet struct {
	Name  string     `json:"name,omitempty"`
	Kind  string     `json:"kind"` // street, path, pavement or drive
	Level geom.Level `json:"level,omitempty"`
	Width float32    `json:"width_m"`
	Line  chartLine  `json:"line"`
}

type chartPlace struct {
	ID       town.ID   `json:"id"`
	Name     string    `json:"name"`
	Kind     string    `json:"kind"`
	Address  string    `json:"address,omitempty"`
	At       chartLine `json:"at"`
	Building town.ID   `json:"building,omitempty"`
	Tied     bool      `json:"reachable"`
}

var chartKinds = [...]string{route.Street: "street", route.Path: "path", route.Beside: "pavement", route.Driveway: "drive", route.Across: "path"}

func decimetres(metres float64) float32 { return float32(math.Round(metres*10) / 10) }

func chartLineOf(points ...geom.Vec) chartLine {
	line := make(chartLine, 0, 2*len(points))
	for _, p := range points {
		line = append(line, decimetres(p.X), decimetres(p.Z))
	}
	return line
}

func chartRings(outline geom.Polygon) (rings []chartLine) {
	for _, ring := range outline {
		rings = append(rings, chartLineOf(ring...))
	}
	return rings
}

// ChartOf draws a town.
func ChartOf(t *town.Town) *Chart {
	c := &Chart{
		Name: t.Name, Credit: t.Credit, Centre: [2]float64{t.Projection.Centre.Lon, t.Projection.Centre.Lat}, Box: chartLineOf(t.Mapped.Min, t.Mapped.Max),
		Areas: []chartShape{}, Lines: []chartShape{}, Buildings: []chartShape{}, Streets: []chartStreet{}, Places: []chartPlace{},
	}
	for _, a := range t.Areas {
		c.Areas = append(c.Areas, chartShape{Kind: a.Kind, Lines: chartRings(a.Outline)})
	}
	for _, l := range t.Lines {
		c.Lines = append(c.Lines, chartShape{Kind: l.Kind, Lines: []chartLine{chartLineOf(l.Points...)}})
	}
	for _, b := range t.Buildings {
		if !b.Part {
			c.Buildings = append(c.Buildings, chartShape{ID: b.ID, Name: b.Name, Lines: chartRings(b.Outline)})
		}
	}
	for _, s := range t.Streets {
		street := chartStreet{Name: s.Name, Kind: chartKinds[s.Kind], Level: s.Level, Width: decimetres(s.Width + s.Pavement[0] + s.Pavement[1])}
		for _, node := range s.Nodes {
			street.Line = append(street.Line, chartLineOf(t.Network.Nodes[node])...)
		}
		c.Streets = append(c.Streets, street)
	}
	for _, p := range t.Places {
		place := chartPlace{ID: p.ID, Name: p.Name, Kind: p.Kind, Address: p.Address(), At: chartLineOf(p.At), Tied: p.Tied}
		if p.Building >= 0 {
			place.Building = t.Buildings[p.Building].ID
		}
		c.Places = append(c.Places, place)
	}
	return c
}

// RideChart draws the town that a ride was ridden in, with its rider's landmarks, or a visit's shop.
func RideChart(data string, id int64) (*Chart, error) {
	return withRecords(data, func(store *record.Store) (*Chart, error) {
		ride, err := store.Ride(id)
		if err != nil {
			return nil, err
		}
		if ride.Visit != nil {
			shop, err := storedMarket(store, id)
			if err != nil {
				return nil, err
			}
			return chartOfShop(shop), nil
		}
		mapped, err := storedTown(store, ride.Town)
		if err != nil {
			return nil, err
		}
		own, err := patientsTown(store, ride.Patient, mapped)
		if err != nil {
			return nil, err
		}
		return ChartOf(own.Town), nil
	})
}
