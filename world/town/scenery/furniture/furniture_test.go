package furniture

import (
	"math"
	"testing"

	"pedal/internal/testenv/sketch"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/look"
	"pedal/world/town/scenery/site"
)

// crossroads arranges props where two roads, 6 m wide, cross at the origin.
func crossroads(leftHand bool, props ...town.Prop) *Layout {
	road := func(name string, nodes ...route.NodeID) town.Street {
		return town.Street{Name: name, Class: "residential", Cars: true, Nodes: nodes, Width: 6, Pavement: [2]float64{2, 2}}
	}
	return Arrange(site.New(&town.Town{
		Bounds: site.Around(geom.Vec{}, 100), LeftHand: leftHand, Props: props,
		Streets: []town.Street{road("Mill Lane; B1234", 1, 0, 2), road("Church Street", 3, 0, 4)},
		Network: route.Network{
			Nodes:     []geom.Vec{{}, {X: -80}, {X: 80}, {Z: -80}, {Z: 80}},
			Junctions: []route.Junction{{Nodes: []route.NodeID{0}}},
		},
	}))
}

func onRoad(p geom.Vec) bool { return min(math.Abs(p.X), math.Abs(p.Z)) < 3 }

func TestBenchesLeaveTheRoadAndFaceIt(t *testing.T) {
	at := geom.V(40, 1)
	benches := crossroads(true, town.Prop{Kind: "bench", At: at}, town.Prop{Kind: "bench", At: at}).Benches
	if len(benches) != 2 || benches[0].At.Dist(benches[1].At) < 1.6 {
		t.Fatalf("want two benches apart, got %v", benches)
	}
	for _, bench := range benches {
		if bench.At.Z < 3.5 || geom.Forward(bench.Heading).Z > -0.99 {
			t.Errorf("%v is not on the south pavement, facing north", bench)
		}
	}
}

func TestSignalsOnAJunctionLightEveryWayInFromItsNearside(t *testing.T) {
	for _, leftHand := range []bool{true, false} {
		lights := crossroads(leftHand, town.Prop{Kind: "traffic_signals"}).Lights
		if len(lights) != 4 {
			t.Fatalf("%d lights, want 4", len(lights))
		}
		for _, light := range lights {
			driving := geom.Forward(light.Heading).Scale(-1)
			if onRoad(light.At) || driving.Dot(light.Stop.A) > -3 || (driving.Cross(light.At) > 0) != leftHand {
				t.Errorf("left-hand %v: %v", leftHand, light)
			}
		}
	}
}

func TestCrossingSlidesOutOfAJunction(t *testing.T) {
	c := crossroads(true, town.Prop{Kind: "crossing", At: geom.V(3.2, 0)}).Crossings[0]
	if c.A.X < 3+CrossingWidth/2 || c.A.X != c.B.X || c.A.Dist(c.B) != 6 || !c.Marked {
		t.Errorf("got %+v", c)
	}
}

func TestSignpostNamesBothStreetsFromACorner(t *testing.T) {
	posts := crossroads(true).Signposts
	if len(posts) != 1 || len(posts[0].Blades) != 2 || onRoad(posts[0].At) || posts[0].At.Len() > 8 {
		t.Fatalf("got %+v", posts)
	}
	for _, blade := range posts[0].Blades {
		if eastWest := math.Abs(blade.Along.X) == 1; eastWest != (blade.Name == "Mill Lane") {
			t.Errorf("%s does not lie along its street", blade.Name)
		}
	}
}

func TestEachKerbOfALitJunctionFacesAPedestrianLight(t *testing.T) {
	layout := crossroads(true, town.Prop{Kind: "traffic_signals"})
	if len(layout.Crossings) != 4 || len(layout.PedestrianLights) != 8 || len(layout.GiveWays) != 0 {
		t.Fatalf("%d crossings, %d lights and %d give-way lines", len(layout.Crossings), len(layout.PedestrianLights), len(layout.GiveWays))
	}
	for _, light := range layout.PedestrianLights {
		toMiddle := light.Crossing.A.Lerp(light.Crossing.B, 0.5).Sub(light.At).Unit()
		if onRoad(light.At) || geom.Forward(light.Heading).Dot(toMiddle) < 0.9 || light.Crossing.Dist(light.At) < 1 {
			t.Errorf("%+v is in the way, or does not face its crossing", light)
		}
	}
}

func TestAMappedSignGivesItsOwnRoadALine(t *testing.T) {
	layout := crossroads(true, town.Prop{Kind: "stop", At: geom.V(10, 0)}, town.Prop{Kind: "give_way", At: geom.V(-10, 0)})
	if len(layout.GiveWays) != 2 || len(layout.StopSigns) != 1 || len(layout.GiveWaySigns) != 1 {
		t.Fatalf("got %+v", layout)
	}
	for _, line := range layout.GiveWays {
		if town.FirstName(line.Arm.Street.Name) != "Mill Lane" || line.Stop != (line.Spot.At.X > 0) {
			t.Errorf("got %+v", line)
		}
	}
}

func TestAMainRoadAndACarParkAreFurnished(t *testing.T) {
	in := sketch.Draw(t, sketch.Tagged("highway=primary ref=A1 lit=yes", -150, 0, 0, 0, 150, 0), sketch.Tagged("highway=service", 0, 0, 0, 50),
		sketch.Tagged("amenity=parking", -20, 10, 20, 10, 20, 50, -20, 50, -20, 10))
	layout := Arrange(site.New(in.Town))
	if len(layout.Lamps) < 8 || look.KindOf(layout.Lamps[0].Tags) != look.MainRoad || len(layout.Signposts) != 1 || layout.Signposts[0].Blades[0].Name != "A1" {
		t.Errorf("lamps %v, signs %v", layout.Lamps, layout.Signposts)
	}
	if len(layout.Bays) < 24 || len(layout.ParkedCars) == 0 || len(layout.ParkedCars) == len(layout.Bays) {
		t.Errorf("%d cars in %d bays", len(layout.ParkedCars), len(layout.Bays))
	}
	for _, car := range layout.ParkedCars {
		for _, end := range [2]float64{-2.1, 2.1} {
			if at := car.At.Add(geom.Forward(car.Heading).Scale(end)); in.Grid.OpenAt(at.On(0)) {
				t.Errorf("a car stands on the way at %v", at)
			}
		}
	}
}
