package towns

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"pedal/internal/gradient"
	"pedal/internal/record"
	"pedal/internal/safefile"
	"pedal/navigation/geom"
	"pedal/navigation/grid"
	"pedal/navigation/plot"
	"pedal/navigation/route"
	"pedal/navigation/search"
	"pedal/world/town"
)

// RouteOptions ask for a route.
type RouteOptions struct {
	PatientTown
	JourneyOptions
	// Search, if its Algorithm is set, chooses the streets. Otherwise the street
	// graph does, and the fastest grid search to hand is only reported.
	Search search.Options
	PNG    string
}

// Route describes a planned route.
type Route struct {
	From       string          `json:"from"`
	To         string          `json:"to"`
	Length     float64         `json:"length_m"`
	Shortest   float64         `json:"shortest_m"`
	Expected   float64         `json:"expected_s"`
	Turns      int             `json:"turns"`
	Junctions  int             `json:"junctions"`
	Grade      int             `json:"grade"`
	Key        string          `json:"route_key"`
	Home       bool            `json:"home,omitzero"` // it starts or ends at the home
	As         route.Traveller `json:"as"`
	Steps      float64         `json:"steps_m"`
	Climb      float64         `json:"climb_m"`
	Hills      bool            `json:"hills,omitzero"` // the town has heights, so that no climb means a level way
	Directions []Direction     `json:"directions"`
	Crossings  []Crossing      `json:"crossings"`
	Warnings   []RouteWarning  `json:"warnings"`
	Path       [][2]float64    `json:"path"`
	// Stops are where the places are: the start, those on the way, and the end.
	Stops [][2]float64 `json:"stops"`
	// Checkpoints are in order, and the last is the end.
	Checkpoints [][2]float64 `json:"checkpoints"`
	*GridSearch
	Credit string `json:"credit,omitzero"`
}

// Direction is what to do at one junction.
type Direction struct {
	Along    float64    `json:"along_m"`
	Turn     route.Turn `json:"turn"`
	Onto     string     `json:"onto"`
	Junction string     `json:"junction"`
	At       [2]float64 `json:"at"`
	Exit     int        `json:"exit,omitzero"` // of a roundabout
}

// Crossing is where a walker crosses a carriageway.
type Crossing struct {
	Along  float64            `json:"along_m"`
	At     [2]float64         `json:"at"`
	Kind   route.CrossingKind `json:"kind"`
	Street string             `json:"street"`
}

// RouteWarning is something on a route that a therapist should know of.
type RouteWarning struct {
	Kind  string     `json:"kind"`
	Along float64    `json:"along_m"`
	At    [2]float64 `json:"at"`
	Text  string     `json:"text"`
}

// GridSearch is the work of the search on the grid, over every leg of a route.
type GridSearch struct {
	Algorithm search.Algorithm `json:"algorithm"`
	Length    float64          `json:"search_path_m"` // its own path, which hugs the kerbs
	Expanded  int              `json:"expanded"`
	MostOpen  int              `json:"most_open"`
	Fill      int              `json:"fill"`
	Time      float64          `json:"search_ms"`

	path    []geom.Pos
	visited []grid.Cell
}

// PlanRoute plans a route, and draws it if asked.
func PlanRoute(o RouteOptions) (*Route, error) {
	t, err := o.Open()
	if err != nil {
		return nil, err
	}
	j, err := findPlaces(t.Town, o.JourneyOptions)
	if err != nil {
		return nil, err
	}
	searched, err := j.SearchGrid(o.Search, o.PNG != "")
	if err != nil {
		return nil, err
	}
	var trace []geom.Pos
	if o.Search.Algorithm != "" {
		trace = searched.path
	}
	if err := j.plan(trace); err != nil {
		return nil, err
	}
	described := j.describe()
	described.GridSearch = searched
	if o.PNG != "" {
		err = safefile.Write(o.PNG, j.draw(searched).WritePNG)
	}
	return described, err
}

// SearchGrid runs a grid search from each of the journey's places to the next.
func (j *Journey) SearchGrid(options search.Options, keepVisited bool) (*GridSearch, error) {
	g := j.Town.Grid
	if options.Algorithm == "" {
		// Preparing the default search pays only if the town keeps its table.
		options.Algorithm = search.AStar
		if j.Town.Prepared() {
			options.Algorithm = search.Default
		}
	}
	if options.Algorithm == search.Hierarchy {
		options.Table = j.Town.SearchTable()
	}
	searcher, err := search.New(g, options)
	if err != nil {
		return nil, err
	}
	result := &GridSearch{Algorithm: options.Algorithm}
	stops := j.places()
	for i := 1; i < len(stops); i++ {
		path, took, err := search.Measure(searcher, stops[i-1].Access, stops[i].Access)
		if errors.Is(err, search.ErrUnreachable) {
			err = route.ErrNoWay
		}
		if err != nil {
			return nil, j.explain(err)
		}
		stats := searcher.Stats()
		result.Length += path.Length * g.Shape().CellSize
		result.Expanded, result.Fill = result.Expanded+stats.Expanded, result.Fill+stats.Fill
		result.MostOpen = max(result.MostOpen, stats.MostOpen)
		result.Time += float64(took) / float64(time.Millisecond)
		result.path = path.AppendLine(result.path, g)
		if keepVisited {
			result.visited = slices.AppendSeq(result.visited, searcher.Visited())
		}
	}
	return result, nil
}

func (j *Journey) describe() *Route {
	r := j.Route
	lonLat := func(p geom.Pos) [2]float64 { return j.Town.Projection.LatLon(p.Vec).GeoJSON() }
	described := &Route{
		From: j.From.Name, To: j.To.Name, Length: r.Length(), Shortest: r.Shortest, Expected: r.Expected(),
		Turns: r.Turns, Junctions: len(r.Choices), Grade: r.Grade(), Key: record.RouteKey(r), Directions: []Direction{}, Credit: j.Town.Credit,
		Home: IsHome(j.From) || IsHome(j.To),
		As:   r.As, Crossings: []Crossing{}, Warnings: j.warnings(),
		Climb: math.Round(gradient.Along(j.Town, r).Climb()*10) / 10, Hills: j.Town.Terrain != nil,
	}
	for _, stop := range j.places() {
		described.Stops = append(described.Stops, lonLat(stop.At.On(0)))
	}
	for _, point := range r.Points {
		described.Path = append(described.Path, lonLat(point.Pos))
	}
	for _, checkpoint := range r.Checkpoints {
		described.Checkpoints = append(described.Checkpoints, lonLat(checkpoint.Pos))
	}
	for i, label := range j.JunctionLabels() {
		const beyond = 10 // metres
		choice := r.Choices[i]
		along := choice.Along + choice.Radius + beyond
		for choice.Turn == route.Roundabout && along < r.Length() && r.At(along).Dist(choice.Vec) < choice.Radius+beyond {
			along++
		}
		onto := j.streetAt(along)
		described.Directions = append(described.Directions, Direction{choice.Along, choice.Turn, onto, label, lonLat(choice.Pos), choice.Exit})
	}
	for _, c := range r.Crossings {
		middle := c.From.Lerp(c.To.Vec, 0.5).On(c.From.Level)
		described.Crossings = append(described.Crossings, Crossing{c.Along, lonLat(middle), c.Kind, town.FirstName(j.roadCrossed(c).Name)})
	}
	for _, stretch := range r.Stretches {
		if stretch.Kind == route.OnSteps {
			described.Steps += stretch.To - stretch.From
		}
	}
	return described
}

func (j *Journey) draw(searched *GridSearch) *plot.Plot {
	picture := plot.New(j.Town.Grid, plot.Options{Window: plot.Around(append(j.line(), searched.path...))})
	picture.Nodes(slices.Values(searched.visited))
	geom.Polyline(picture, searched.path, geom.InkPath)
	picture.Path(j.line(), plot.Route)
	for _, checkpoint := range j.Route.Checkpoints {
		picture.Marker(checkpoint.Pos, plot.Checkpoint, "")
	}
	picture.Marker(j.Route.Start().Pos, plot.Start, j.From.Name)
	picture.Marker(j.Route.End().Pos, plot.Goal, j.To.Name)
	picture.Title(fmt.Sprintf("%.0f m, grade %d; %s expanded %d nodes", j.Route.Length(), j.Route.Grade(), searched.Algorithm, searched.Expanded))
	picture.Credit(j.Town.Credit)
	picture.ScaleBar()
	return picture
}
