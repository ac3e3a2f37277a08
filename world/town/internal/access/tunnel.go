package access

// Underpass is the metres of the longest road tunnel that walkers use though it has no pavement.
const Underpass = 50

// Tunnel reports whether a way runs in a tunnel, as one through a building does not.
func Tunnel(t Tags) bool { return !t.is("tunnel", "", "no", "building_passage", "passage") }

// BareTunnel reports whether a road runs in a tunnel with no pavement. Unless the map says otherwise, a tunnel has none.
func BareTunnel(t Tags) bool {
	said := false
	for _, key := range [...]string{"sidewalk", "sidewalk:both", "sidewalk:left", "sidewalk:right"} {
		if t.is(key, "yes", "both", "left", "right", "separate", "lane") {
			return false
		}
		said = said || t(key) != ""
	}
	return Tunnel(t) && (said || Own(t).Foot != Allowed)
}
