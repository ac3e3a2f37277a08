package market

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"pedal/navigation/geom"
)

// field is a keyword of the file and the value that follows it. Each kind of
// object lists its fields once, for reading and for writing.
type field struct {
	key    string
	needed bool
	wants  string // what must follow the key, in words
	// read takes the value from the start of words, and says how many it used: 0 if they are not one.
	read func(words []word) int
	// write is empty for a value that is left out.
	write func() string
}

func (s *Shop) fields() []field {
	return []field{pair("size", &s.Size), amount("stock", &s.Stock)}
}

func (w *Wall) fields() []field { return []field{pair("from", &w.From), pair("to", &w.To)} }

func (d *Door) fields() []field {
	use := field{"use", true, "in or out",
		func(words []word) int {
			d.Exit = fold(words[0].text) == "out"
			return used(1, d.Exit || fold(words[0].text) == "in")
		},
		func() string {
			if d.Exit {
				return "out"
			}
			return "in"
		}}
	return []field{pair("at", &d.At), amount("width", &d.Width), use}
}

func (g *Gate) fields() []field {
	return []field{pair("at", &g.At), amount("width", &g.Width), bearing(&g.Facing)}
}

func (d *Deposit) fields() []field {
	return []field{pair("at", &d.At), bearing(&d.Facing), count("rows", &d.Rows), term("use", &d.Use)}
}

func (s *Shelf) fields() []field {
	fields := []field{term("kind", &s.Kind), pair("at", &s.At), pair("size", &s.Size), bearing(&s.Facing)}
	for side := range s.Goods {
		fields = append(fields, term(Side(side).String(), &s.Goods[side]))
	}
	return append(fields, field{"boards", false, "heights in metres",
		func(words []word) int {
			s.Boards = numbers(words, len(words))
			return len(s.Boards)
		},
		func() string { return decimals(s.Boards...) }})
}

func (q *Queue) fields() []field { return []field{pair("head", &q.Head), pair("tail", &q.Tail)} }

func (c *Counter) fields() []field {
	queue := field{"queue", false, "a queue's name in quotes",
		func(words []word) int {
			c.Queue = words[0].text
			return 1
		},
		func() string { return quoted(c.Queue) }}
	return []field{pair("at", &c.At), bearing(&c.Facing), count("places", &c.Places), queue}
}

func pair(key string, v *geom.Vec) field {
	return field{key, true, "two numbers with a space between them",
		func(words []word) int {
			n := numbers(words, 2)
			if len(n) == 2 {
				*v = geom.V(n[0], n[1])
			}
			return used(2, len(n) == 2)
		},
		func() string { return decimals(v.X, v.Z) }}
}

func amount(key string, v *float64) field {
	return field{key, false, "a number",
		func(words []word) int {
			var ok bool
			*v, ok = words[0].number()
			return used(1, ok)
		},
		func() string { return decimals(*v) }}
}

func count(key string, v *int) field {
	return field{key, false, "a whole number",
		func(words []word) int {
			n, ok := words[0].number()
			*v = int(geom.Clamp(n, -1e9, 1e9))
			return used(1, ok && n == math.Trunc(n))
		},
		func() string { return strconv.Itoa(*v) }}
}

// term is a word from a list. Build checks it, as a Layout need not come from a file.
func term[T ~string](key string, v *T) field {
	return field{key, false, "a word",
		func(words []word) int {
			*v = T(fold(words[0].short()))
			return 1
		},
		func() string { return string(*v) }}
}

var compass = []string{"north", "east", "south", "west"}

func bearing(b *Bearing) field {
	return field{"facing", true, "north, east, south, west, or degrees clockwise from north",
		func(words []word) int {
			degrees, ok := words[0].number()
			if point := slices.Index(compass, fold(words[0].text)); point >= 0 {
				degrees, ok = 90*float64(point), true
			}
			*b = Bearing(degrees)
			return used(1, ok)
		},
		func() string {
			if point := slices.Index([]Bearing{North, East, South, West}, *b); point >= 0 {
				return compass[point]
			}
			return decimals(float64(*b))
		}}
}

func used(words int, ok bool) int {
	if !ok {
		return 0
	}
	return words
}

// numbers reads up to most from the start of words.
func numbers(words []word, most int) (values []float64) {
	for _, w := range words[:min(most, len(words))] {
		v, ok := w.number()
		if !ok {
			break
		}
		values = append(values, v)
	}
	return values
}

// decimals writes numbers to the millimetre.
func decimals(values ...float64) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = strconv.FormatFloat(math.Round(v*1000)/1000+0, 'f', -1, 64)
	}
	return strings.Join(texts, " ")
}

// quoted makes a name safe to stand on a line.
func quoted(name string) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf(`"%s"`, strings.NewReplacer(`"`, "'", "“", "'", "”", "'", "„", "'", "\n", " ", "\r", " ").Replace(name))
}
