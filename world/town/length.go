package town

import (
	"regexp"
	"strconv"
	"strings"
)

const (
	foot = 0.3048 // metres
	inch = 0.0254
)

var (
	lengthForm = regexp.MustCompile(`^(\d+(?:\.\d*)?|\.\d+)\s*([a-z]*|'|")\.?(?:\s*(\d+(?:\.\d*)?)\s*(?:"|in|inch|inches)?)?$`)
	plainMarks = strings.NewReplacer(",", ".", "''", `"`, "’", "'", "′", "'", "”", `"`, "″", `"`, "~", "")
	units      = map[string]float64{
		"": 1, "m": 1, "metre": 1, "metres": 1, "meter": 1, "meters": 1, "cm": 0.01,
		"'": foot, "ft": foot, "foot": foot, "feet": foot, `"`: inch, "in": inch,
	}
)

// Metres reads a length as mappers type it: 12, 12 m, 12,5, 40 ft, 574', 7'4".
// Of several values with semicolons between them, it reads the first.
func Metres(text string) (float64, bool) {
	text, _, _ = strings.Cut(text, ";")
	m := lengthForm.FindStringSubmatch(strings.TrimSpace(plainMarks.Replace(strings.ToLower(text))))
	if m == nil {
		return 0, false
	}
	unit, known := units[m[2]]
	number, err := strconv.ParseFloat(m[1], 64)
	inches, inchesErr := strconv.ParseFloat("0"+m[3], 64)
	if !known || err != nil || inchesErr != nil || m[3] != "" && unit != foot {
		return 0, false
	}
	return number*unit + inches*inch, true
}
