package builtin

import (
	"pedal/navigation/geom"
	"pedal/world/town/osm"
)

// The default ride runs between these places.
const (
	Start = "Station"
	End   = "Home"
)

// Map draws the town. Coordinates are metres east and south of the market square.
func Map() *osm.Map {
	s := newSketch(geom.Box{Min: geom.V(-500, -480), Max: geom.V(500, 400)})
	s.node(geom.V(-10, 5), "place=town", "name=Millbrook")
	drawStreets(s)
	drawLand(s)
	drawLandmarks(s)
	s.buildFrontages()
	s.furnishStreets()
	s.Sort()
	return &s.Map
}

func drawStreets(s *sketch) {
	s.street("High Street", shops, through(-130, 105, -95, 55, -40, 25), "highway=tertiary", "sidewalk=both", "sidewalk:width=2.6")
	s.street("High Street", shops, through(-40, 25, 30, 22), "highway=tertiary", "sidewalk=both", "sidewalk:width=2.6")
	s.street("High Street", terraces, through(30, 22, 110, 35, 200, 20, 300, 45, 345, 44), "highway=tertiary")
	s.street("High Street", none, through(345, 44, 375, 41), "highway=tertiary", "bridge=yes", "layer=1")
	s.street("High Street", cottages, through(375, 41, 430, 28, 495, 36), "highway=tertiary")
	s.street("Station Road", terraces, through(-290, 235, -268, 185, -215, 150, -130, 105), "highway=tertiary")
	s.street("Church Street", shops, through(30, 22, 34, -35, 50, -95), "highway=residential", "surface=sett")
	s.street("Church Street", terraces, through(50, -95, 30, -170, 45, -260, 20, -350), "highway=residential")
	s.street("Bakers Row", shops, through(-40, 25, -42, -32, -70, -90), "highway=residential", "surface=sett", "width=5")
	s.street("Bakers Row", terraces, through(-70, -90, -85, -170, -60, -250, -80, -330), "highway=residential")
	s.street("Orchard Lane", cottages, through(50, -95, 110, -105, 165, -135, 230, -130, 300, -160), "highway=residential", "width=5.5")
	s.street("Mill Lane", terraces, through(-215, 150, -250, 80, -235, 0, -270, -90, -240, -190, -250, -300), "highway=residential")
	s.street("Weavers Way", terraces, through(-235, 0, -165, 10, -95, 55), "highway=residential", "width=5")
	s.street("School Lane", cottages, through(-270, -90, -170, -110, -70, -90), "highway=residential")
	s.street("Bridge Street", terraces, through(-130, 105, -75, 155, -40, 225), "highway=residential")
	s.street("Linden Avenue", villas, through(30, 22, 45, 120, 90, 240), "highway=residential", "width=7")
	s.street("Park Road", villas, through(230, 215, 218, 120, 200, 20, 218, -55, 230, -130), "highway=residential")
	s.street("Railway Terrace", terraces, through(-470, 222, -380, 238, -290, 235, -170, 245, -40, 225, 90, 240, 230, 215, 310, 222), "highway=residential")
	s.street("North Road", cottages, through(-495, -275, -350, -310, -250, -300, -160, -335, -80, -330, 20, -350, 150, -325, 290, -340), "highway=tertiary")
	s.street("Meadow Road", cottages, through(310, 222, 290, 130, 300, 45, 288, -60, 300, -160, 275, -250, 290, -340), "highway=residential")
	s.street("West Lane", cottages, through(-380, 238, -400, 130, -375, 20, -400, -120, -350, -310), "highway=residential", "width=5.5")
	s.street("Tanners Lane", cottages, through(-375, 20, -310, -8, -235, 0), "highway=residential", "width=5")
	s.street("Chapel Walk", terraces, through(-400, 130, -320, 118, -250, 80), "highway=residential", "width=5")
	s.street("Elm Grove", villas, through(30, -170, 120, -215, 200, -228, 275, -250), "highway=residential")
	s.street("Well Lane", cottages, through(-85, -170, -30, -184, 30, -170), "highway=residential", "width=5", "surface=sett")
	s.street("Rose Close", cottages, through(110, -105, 116, -70, 132, -42), "highway=residential", "width=5")

	s.street("Old Tramway", none, through(-165, 10, -198, 58, -186, 110), "highway=cycleway", "width=3.5")
	s.street("Old Tramway", none, through(-186, 110, -163, 148), "highway=cycleway", "width=3.5", "bridge=yes", "layer=1")
	s.street("Old Tramway", none, through(-163, 148, -148, 195, -170, 245), "highway=cycleway", "width=3.5")
	s.street("Pond Walk", none, through(45, 120, 90, 108, 135, 88, 180, 100, 218, 120), "highway=footway", "surface=gravel")
	s.street("Lime Walk", none, through(110, 35, 104, 72, 90, 108, 102, 170, 150, 192, 186, 160, 180, 100), "highway=footway", "surface=gravel")

	s.node(geom.V(-130, 105), "highway=traffic_signals")
	s.node(geom.V(200, 20), "highway=traffic_signals")
	for _, near := range through(-112, 78, -5, 22, -170, -110, -282, 212, 122, 35) {
		s.crossing(near)
	}
}

func drawLand(s *sketch) {
	s.line(curve(through(-790, 300, -450, 284, -290, 280, 0, 290, 300, 275, 790, 320)), 10, "railway=rail")
	s.line(curve(through(330, -770, 372, -400, 345, -250, 378, -100, 360, 42, 382, 150, 362, 262, 385, 420, 350, 690)), 8, "waterway=stream", "name=Mill Brook", "width=4")

	s.area(through(-40, 25, 30, 22, 34, -35, -42, -32), "highway=pedestrian", "area=yes", "name=Market Square", "surface=paving_stones")
	s.node(geom.V(-4, -6), "amenity=fountain", "name=Market Fountain")
	s.area(through(-33, -38, 27, -40, 38, -88, -48, -88), "landuse=grass")
	for _, at := range through(-26, -22, 19, -24, -26, 9, 18, 8, -38, -78, 28, -76, -28, -46, 22, -48) {
		s.node(at, "natural=tree", "leaf_type=broadleaved")
	}
	for _, at := range through(-15, -6, 7, -6, -4, -17) {
		s.node(at, "amenity=bench")
	}
	s.node(geom.V(22, 14), "amenity=post_box")
	s.node(geom.V(-16, 12), "historic=memorial", "memorial=statue", "name=The Miller")

	park := through(46, 38, 110, 45, 192, 31, 207, 120, 218, 205, 150, 220, 96, 228, 56, 120)
	s.area(park, "leisure=park", "name=Linden Park")
	s.area(curve(through(142, 115, 164, 128, 165, 155, 144, 170, 120, 158, 118, 130, 142, 115)), "natural=water", "water=pond", "name=Mill Pond")
	s.area(through(140, 52, 178, 47, 182, 72, 146, 74), "leisure=playground")
	s.scatterTrees(park, 70)
	for _, at := range through(112, 103, 158, 96, 104, 140, 176, 140, 128, 183) {
		s.node(at, "amenity=bench")
	}

	s.area(through(-196, -117, -144, -116, -144, -129, -196, -129), "leisure=playground")
	s.area(through(-215, -165, -130, -165, -125, -225, -210, -228), "leisure=pitch", "sport=soccer")
	s.area(through(120, -255, 245, -278, 255, -305, 150, -295, 80, -305), "landuse=orchard")
	s.area(through(-480, -345, -260, -350, -150, -380, 20, -395, 300, -385, 320, -560, -480, -560), "natural=wood", "name=Hanger Wood")
	s.area(through(-700, -240, -440, -235, -435, 190, -700, 190), "landuse=farmland")
	s.area(through(395, -380, 700, -380, 700, -10, 400, -10), "landuse=meadow")
	s.area(through(402, 80, 700, 80, 700, 280, 402, 255), "natural=wood")
	s.area(through(-600, 315, 0, 315, 600, 330, 600, 560, -600, 560), "landuse=farmland")
}

func drawLandmarks(s *sketch) {
	s.building(plot{geom.V(-290, 258), geom.V(0, -1), 38, 13},
		"building=train_station", "railway=station", "name="+Start, "building:levels=2", "roof:shape=hipped", "building:colour=#b5563c", "building:material=brick", "roof:colour=#55606b")
	s.area(through(-316, 239, -264, 241, -264, 251, -316, 251), "highway=pedestrian", "area=yes", "surface=paving_stones")
	s.node(geom.V(-322, 243), "highway=bus_stop", "name=Station Forecourt")
	s.node(geom.V(62, 36), "highway=bus_stop", "name=Market")

	church := plot{geom.V(-2, -60), geom.V(0, 1), 40, 14}
	stone := []string{"building:colour=#d9c7a3", "building:material=stone", "roof:colour=#4f5d66"}
	s.landmark(church, append(stone, "building=church", "amenity=place_of_worship", "religion=christian", "name=St Mary's Church", "height=15")...)
	s.way(plot{geom.V(2.5, -60), church.facing, 31, 14}.outline(), append(stone, "building:part=church", "height=15", "roof:shape=gabled", "roof:height=6")...)
	s.way(plot{geom.V(-17.5, -60), church.facing, 9, 9}.outline(), append(stone, "building:part=tower", "height=42", "roof:shape=spire", "roof:height=20")...)

	s.landmark(plot{geom.V(-170, -138), geom.V(0, 1), 46, 16},
		"building=school", "amenity=school", "name=Millbrook School", "building:levels=2", "roof:shape=hipped", "building:colour=#c9714b", "building:material=brick", "addr:street=School Lane", "addr:housenumber=100")
	s.landmark(plot{geom.V(-326, 98), geom.V(0.2, 1).Unit(), 11, 18},
		"building=chapel", "amenity=place_of_worship", "religion=christian", "name=Wesley Chapel", "height=11", "roof:shape=gabled", "building:colour=#f2ead8")
	s.landmark(plot{geom.V(340, 20), geom.V(0, 1), 16, 14},
		"building=yes", "amenity=restaurant", "name=The Old Mill", "building:levels=3", "roof:shape=gabled", "building:colour=#c8b48f", "building:material=stone")

	// Home is the one blue house in its lane, with a post box and a tree to know it by.
	s.landmark(plot{geom.V(182, -149), geom.V(0, 1), 11, 9},
		"building=house", "place=home", "name="+End, "building:levels=2", "roof:shape=gabled", "building:colour=#6fa3d6", "roof:colour=#a8452f", "addr:street=Orchard Lane", "addr:housenumber=12a")
	s.node(geom.V(173, -142), "amenity=post_box")
	s.node(geom.V(191, -143), "natural=tree", "leaf_type=broadleaved")
}

// businesses take the shop fronts nearest to the square, in this order.
var businesses = [][]string{
	{"name=Market Bakery", "shop=bakery", "building:colour=#f3d27a"},
	{"name=The Red Lion", "amenity=pub", "building:colour=#b8463a"},
	{"name=Post Office", "amenity=post_office"},
	{"name=Fountain Café", "amenity=cafe", "building:colour=#9cc7b0"},
	{"name=Pharmacy", "amenity=pharmacy"},
	{"name=Greengrocer", "shop=greengrocer"},
	{"name=Town Library", "amenity=library"},
	{"name=Butcher", "shop=butcher"},
	{"name=Bluebell Flowers", "shop=florist"},
	{"name=Millbrook Bank", "amenity=bank"},
	{"name=Corner Books", "shop=books"},
	{"name=Barber", "shop=hairdresser"},
	{"name=Ironmonger", "shop=hardware"},
	{"name=Tea Rooms", "amenity=cafe"},
	{"name=Newsagent", "shop=newsagent"},
	{"name=Shoe Repairs", "shop=shoes"},
	{"name=Cycle Works", "shop=bicycle"},
	{"name=Fish & Chips", "amenity=fast_food"},
	{"name=Optician", "shop=optician"},
	{"name=Toy Box", "shop=toys"},
	{"name=Village Stores", "shop=convenience"},
	{"name=Wool Shop", "shop=fabric"},
	{"name=Surgery", "amenity=doctors"},
	{"name=The Plough", "amenity=pub"},
}
