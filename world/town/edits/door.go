package edits

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pedal/internal/spatial"
	"pedal/navigation/geom"
	"pedal/world/town"
	"pedal/world/town/importer"
	"pedal/world/town/look"
	"pedal/world/town/scenery/buildings"
)

// door is what the edits so far have done to the home's door.
type door struct {
	spot  *geom.Vec // nil leaves it where the map has it
	paint string
}

func homeIndex(places []town.Place) int {
	return slices.IndexFunc(places, func(p town.Place) bool { return p.Kind == buildings.HomeKind && p.Building >= 0 })
}

// livesIn reports whether a building holds the home.
func (d *draft) livesIn(building int) bool {
	home := homeIndex(d.Places)
	return home >= 0 && int(d.Places[home].Building) == building
}

// changeDoor moves or paints the door. On another building, it takes the home and its paint along.
func (d *draft) changeDoor(e Edit) Outcome {
	if e.Spot != nil {
		i := d.find(e.Target)
		if i < 0 {
			return Lost
		}
		if !d.livesIn(i) {
			d.markHome(i, e)
		}
		spot := d.Projection.Local(*e.Spot)
		if b := &d.Buildings[i]; !b.HasParts {
			// A newer map may draw the wall a little differently.
			wall, _ := spatial.NearestEdge(spot, b.Outline...)
			spot, _ = wall.Nearest(spot)
		}
		d.door.spot = &spot
	}
	if homeIndex(d.Places) < 0 {
		return Lost
	}
	d.door.paint = cmp.Or(e.Paint, d.door.paint)
	return Applied
}

// rebuild makes the town of the draft, with the home tied to the way that its door faces.
func (d *draft) rebuild(mapped *town.Town) *town.Town {
	standing := slices.DeleteFunc(d.Buildings, func(b town.Building) bool { return b.Outline == nil })
	home := homeIndex(d.Places)
	if home < 0 || d.door.spot == nil {
		t := importer.Rebuild(mapped, standing, d.Places)
		if home >= 0 {
			alignDoor(t, &t.Places[home])
		}
		return t
	}
	// The street of its address would win even from behind the house.
	street := d.Places[home].Street
	d.Places[home].Street, d.Places[home].Entrance = "", d.door.spot
	t := importer.Rebuild(mapped, standing, d.Places)
	t.Places[home].Street = street
	return t
}

// alignDoor puts a door that nobody has placed in line with the windows, so that it does not stand out.
func alignDoor(t *town.Town, home *town.Place) {
	const reach = 2.5 // metres: a route that ends before the door still does
	if home.Entrance != nil || home.Building < 0 {
		return
	}
	if spot, _, found := buildings.New(t, buildings.Options{}).UsualDoorSpot(int(home.Building), home.Door); found && spot.Dist(home.Door) < reach {
		home.Door = spot
	}
}

func (d *draft) dressDoor(dressing *buildings.Dressing) {
	if colour, painted := look.Colour(d.door.paint); painted && homeIndex(d.Places) >= 0 {
		dressing.Door = colour
	}
}

// NewDoor aims an edit at the home's door. where is the LAT,LON of a wall, a
// place whose door it is to be, or "" for where it is. From there it goes some
// metres to the right, as one faces it. With neither, the door stays.
func NewDoor(t *town.Town, where string, right float64) (e Edit, err error) {
	if !(right >= -maxSide && right <= maxSide) {
		return e, fmt.Errorf("a door moves by %d metres at most: give a smaller number", maxSide)
	}
	building, near, err := doorNear(t, where)
	if err != nil {
		return e, err
	}
	e = Edit{Kind: Door, Target: doorTarget(t, building, near)}
	if where == "" && right == 0 {
		return e, nil
	}
	walls := buildings.New(t, buildings.Options{})
	spot, out, found := walls.DoorSpot(building, near)
	if !found {
		return e, fmt.Errorf("%s has no free wall on the ground for a door: choose another building", e.Label)
	}
	if right != 0 {
		const stuck = 0.05 // metres
		from := spot
		if spot, _, _ = walls.DoorSpot(building, from.Add(out.Left().Scale(right))); spot.Dist(from) < min(stuck, max(right, -right)/2) {
			return e, errors.New("the wall ends there: move the door the other way, or put it on another wall")
		}
	}
	at := t.Projection.LatLon(spot)
	e.Spot = &at
	return e, nil
}

// doorNear is the building that a door is to be on, and about where.
func doorNear(t *town.Town, where string) (building int, near geom.Vec, err error) {
	if where == "" {
		home := homeIndex(t.Places)
		if home < 0 {
			return 0, near, errors.New("no building is marked as home: mark their home first")
		}
		return int(t.Places[home].Building), t.Places[home].Door, nil
	}
	target, err := Choose(t, where)
	if err != nil {
		return 0, near, err
	}
	if at, err := town.ParseLatLon(where); err == nil {
		return (&draft{Town: *t}).find(target), t.Projection.Local(at), nil
	}
	// A place's door is where it would be if they lived there.
	moved, err := List{{Kind: Home, Target: target}}.Apply(t)
	if err != nil {
		return 0, near, err
	}
	return doorNear(moved.Town, "")
}

// doorTarget names a building, and of the addresses in it, the one whose door is nearest.
func doorTarget(t *town.Town, building int, near geom.Vec) Target {
	b := &t.Buildings[building]
	target := Target{ID: b.ID, At: t.Projection.LatLon(b.Inside()), Label: cmp.Or(b.Name, string(b.ID))}
	least := float64(maxSide)
	for _, p := range t.Places {
		if int(p.Building) == building && (p.Kind == "address" || p.Kind == buildings.HomeKind) && p.Door.Dist(near) < least {
			target.Place, target.Label, least = p.ID, cmp.Or(p.Address(), p.Name), p.Door.Dist(near)
		}
	}
	return target
}
