package figure

import (
	"regexp"
	"slices"
	"strings"
)

// aliases are what rigs call the standard joints, once their names are made
// plain. They cover Mixamo, Rigify, Unreal, Unity and VRM, Biped, Character
// Creator, KayKit, Quaternius and Khronos' samples.
var aliases = map[int][]string{
	Hips:     {"hips", "hip", "pelvis", "torsojoint1"},
	Neck:     {"neck", "necktwist", "neckjoint1"},
	Head:     {"head", "neckjoint2"},
	Collar:   {"shoulder", "clavicle", "collar"},
	UpperArm: {"upperarm", "arm", "uparm", "armjoint1"},
	Forearm:  {"forearm", "lowerarm", "elbow", "armjoint2"},
	Hand:     {"hand", "wrist", "armjoint3"},
	Thigh:    {"thigh", "upleg", "upperleg", "legjoint1"},
	Shin:     {"shin", "leg", "lowerleg", "calf", "knee", "legjoint2"},
	Foot:     {"foot", "ankle", "legjoint3"},
	Toes:     {"toe", "toes", "toebase", "ball", "legjoint5"},
}

var (
	// word splits "mixamorig1_LeftUpLeg" and "DEF-f_index.01.L" alike.
	word     = regexp.MustCompile(`[A-Z][a-z]+|[A-Z]+|[a-z]+|[0-9]+`)
	sides    = regexp.MustCompile(`(?i)left|right`)
	capitals = regexp.MustCompile(`([A-Z])([A-Z][a-z])`)
	prefixes = []string{"mixamorig", "def", "bip", "b", "j", "c", "cc", "base", "character", "rig"}
	digit    = regexp.MustCompile(`index|middle|ring|pinky|little|finger`)
	thumb    = regexp.MustCompile(`thumb|finger0`)
)

const noSide = -1

// plain is a bone's name without its rig's prefix, its side or its punctuation.
func plain(name string) (key string, side int) {
	side = noSide
	name = sides.ReplaceAllString(name[strings.LastIndexAny(name, ":|")+1:], " $0 ")
	name = capitals.ReplaceAllString(name, "$1 $2")
	for _, w := range word.FindAllString(name, -1) {
		switch w = strings.ToLower(w); {
		case w == "l" || w == "left":
			side = 0
		case w == "r" || w == "right":
			side = 1
		case w[0] <= '9':
			if key != "" {
				key += strings.TrimLeft(w[:len(w)-1], "0") + w[len(w)-1:]
			}
		case key != "" || !slices.Contains(prefixes, w):
			key += w
		}
	}
	return key, side
}

// jointNamed is the standard joint, other than a finger's, that a bone's name means.
func jointNamed(name string) (joint int, ok bool) {
	key, side := plain(name)
	for joint, names := range aliases {
		// A number at the end may be an exporter's, or part of the name.
		if (joint >= Collar) == (side != noSide) && slices.ContainsFunc(names, func(alias string) bool {
			rest, found := strings.CutPrefix(key, alias)
			return found && strings.Trim(rest, "0123456789") == ""
		}) {
			return onSide(joint, max(side, 0)), true
		}
	}
	return 0, false
}
