package address

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Reading is one way to split a typed address.
type Reading struct {
	Number string // "" for a street or a name alone
	Street string
	Rest   string // a town, a postcode, a flat
}

const (
	mostNumbers = 6  // in one text, that are tried as the house number
	mostWords   = 10 // in a street's name
)

var (
	numberSign      = regexp.MustCompile(`(?:(^|[ ,])(?:n|no|n\.o|nr|num|numero|number)[.° ]*|#)(\d)`)
	houseNumber     = regexp.MustCompile(`(\d+)(?:[ /-]*(?:bis|ter|quater|[a-z])\b)?(?: ?[/-] ?\d{1,4}[a-z]?\b)*`)
	startsShort     = regexp.MustCompile(`^ *\d{1,3}(\D|$)`) // too short for a postcode
	postcodeAndTown = regexp.MustCompile(`^ *\d{4,5} +\pL+`)
	britishPostcode = regexp.MustCompile(`\b[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}\b`)
	storey          = regexp.MustCompile(`\b(floor|basement)\b`)
	separators      = strings.NewReplacer("\r\n", ",", "\n", ",", "\t", " ", ";", ",", "(", ",", "–", "-", "—", "-", "&", " and ")
)

func tidy(text string) string { return separators.Replace(strings.ToLower(norm.NFKC.String(text))) }

// Read lists the ways to read a text, the likeliest first. Only the map can say
// which is right, since a street's name may hold a number and a town needs no comma.
func Read(text string) []Reading {
	text = numberSign.ReplaceAllString(uncontracted(text), "$1 $2")
	text = britishPostcode.ReplaceAllString(text, ",$0")
	var all []Reading
	for _, at := range houseNumber.FindAllStringSubmatchIndex(text, mostNumbers) {
		start, end, digitsEnd := at[0], at[1], at[3]

		before := strings.TrimRight(text[:start], ", ")
		comma := strings.LastIndex(before, ",") + 1
		if isPostcode := strings.HasSuffix(strings.TrimSpace(text[:start]), ",") && postcodeAndTown.MatchString(text[start:]); !isPostcode {
			all = append(all, Reading{text[start:end], before[comma:], before[:comma] + text[end:]})
		}
		if town := postcodeAndTown.FindString(before[comma:]); town != "" {
			all = append(all, Reading{text[start:end], before[comma+len(town):], town + "," + text[end:]})
		}

		// In "Flat 2, Alder Road" the 2 is no house number.
		if lead := text[strings.LastIndex(text[:start], ",")+1 : start]; len(words(lead)) == 0 || strings.ContainsAny(lead, "0123456789") || storey.MatchString(lead) {
			if digitsEnd < end && text[digitsEnd] == ' ' { // the letter may begin the street: 12 r des Saules
				all = append(all, numberFirst(before, text[start:digitsEnd], text[digitsEnd:])...)
			}
			all = append(all, numberFirst(before, text[start:end], text[end:])...)
		}
	}
	all = append(all, Reading{Street: text})
	parts := strings.SplitN(text, ",", mostWords)
	for i := len(parts) - 1; i > 0; i-- {
		if !startsShort.MatchString(parts[i]) {
			all = append(all, Reading{"", strings.Join(parts[:i], ","), strings.Join(parts[i:], ",")})
		}
	}
	return slices.DeleteFunc(all, func(r Reading) bool { return Fold(r.Street) == "" })
}

// numberFirst tries the words after a number as its street, the most words first.
func numberFirst(before, number, after string) (all []Reading) {
	if _, house, found := strings.Cut(number, "/"); found && startsShort.MatchString(house) {
		number = house // 2/14 Alder Road is a flat in number 14
	}
	part, tail, _ := strings.Cut(strings.TrimLeft(after, ", "), ",")
	typed := words(part)
	for n := min(len(typed), mostWords); n > 0; n-- {
		if !continuesStreet(typed[n:]) {
			all = append(all, Reading{number, strings.Join(typed[:n], " "), before + "," + strings.Join(typed[n:], " ") + "," + tail})
		}
	}
	return all
}

var (
	streetEnds = strings.Fields("road rd street lane ln avenue ave close drive way place square terrace crescent court gardens grove mews walk")
	directions = strings.Fields("north south east west n s e w")
)

// continuesStreet reports whether words are more of a street's name, and no town.
func continuesStreet(rest []string) bool {
	return len(rest) > 0 && slices.Contains(streetEnds, rest[0]) || len(rest) == 1 && slices.Contains(directions, rest[0])
}

// Mentions gives a test of whether a text has a name, such as a town's, among its words.
func Mentions(text string) func(name string) bool {
	typed, runs := words(text), map[string]bool{}
	for i := range typed {
		for j := i + 1; j <= min(len(typed), i+mostWords); j++ {
			runs[strings.Join(typed[i:j], "")] = true
		}
	}
	answers := map[string]bool{} // most addresses share their town
	return func(name string) bool {
		if _, asked := answers[name]; !asked {
			answers[name] = runs[strings.Join(words(name), "")]
		}
		return answers[name]
	}
}
