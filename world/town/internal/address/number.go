package address

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Fit is how well what was typed fits what is mapped. More is better.
type Fit int

const (
	None   Fit = iota
	Loose      // a number in a range, or a street without its first names
	Alias      // a street by another of its names
	Direct     // the same but for spelling
)

const (
	longestRange = 100  // on one door; 12-340 is one number, as in Queens
	longestRun   = 2000 // along one interpolation line
)

var (
	plainNumber = regexp.MustCompile(`^(\d{0,6})([a-z]?)$`)
	listMark    = regexp.MustCompile(`[,+]| (?:and|und|et) `)
)

// NumberFit compares a typed house number with a door's, which may be a list or a range.
func NumberFit(typed, mapped string) Fit {
	key, fit := Fold(typed), None
	first, _, _ := strings.Cut(key, "-") // of 31-33, or of 5/2 with its staircase
	for _, number := range append(listMark.Split(tidy(mapped), -1), mapped) {
		switch folded := Fold(number); {
		case folded == key:
			return Direct
		case folded == first || slices.Contains(Range(number, ""), first):
			fit = Loose
		}
	}
	return fit
}

// Range lists the numbers of a door such as 31-35 or 7a-c, by an
// addr:interpolation rule. With no rule, ends that are both odd or both even
// mean one side of the street.
func Range(number, rule string) []string {
	from, to, isRange := strings.Cut(tidy(number), "-")
	if !isRange {
		from, to, _ = strings.Cut(number, "/")
	}
	low, lowLetter := split(from)
	high, highLetter := split(to)
	switch {
	case low < 0 || !isRange && high != low+2: // 12/14 is two doors, and 12/1 is one
		return nil
	case lowLetter != 0 && highLetter != 0 && (high < 0 || high == low):
		rule, to = "alphabetic", strconv.Itoa(low)+string(highLetter)
	case high <= low || high-low > longestRange:
		return nil
	case rule == "" && (high-low)%2 == 0:
		rule = "2"
	case rule == "":
		rule = "all"
	}
	numbers := []string{Fold(from), Fold(to)}
	for number := range Between(from, to, rule) {
		numbers = append(numbers, number)
	}
	return numbers
}

// Between yields the numbers between two, each with its share of the way from
// the first. The rule is an addr:interpolation value: all, odd, even, alphabetic or a step.
func Between(from, to, rule string) iter.Seq2[string, float64] {
	first, firstLetter := split(from)
	last, lastLetter := split(to)
	step, _ := strconv.Atoi(rule)
	name, origin := strconv.Itoa, min(first, last)
	switch rule {
	case "all":
		step = 1
	case "odd":
		step, origin = 2, 1
	case "even":
		step, origin = 2, 0
	case "alphabetic":
		if house := strconv.Itoa(first); first >= 0 && first == last {
			name = func(letter int) string { return house + string(rune(letter)) }
			step, first, last = 1, int(max(firstLetter, 'a'-1)), int(max(lastLetter, 'a'-1))
		}
	}
	low, high := min(first, last), max(first, last)
	return func(yield func(string, float64) bool) {
		if step <= 0 || low < 0 || high-low > longestRun {
			return
		}
		for n := low + 1; n < high; n++ {
			if (n-origin)%step == 0 && !yield(name(n), float64(n-first)/float64(last-first)) {
				return
			}
		}
	}
}

// split takes 12a apart. The number is -1 if there is none, and the letter 0.
func split(text string) (number int, letter rune) {
	parts := plainNumber.FindStringSubmatch(Fold(text))
	if parts == nil {
		return -1, 0
	}
	if parts[2] != "" {
		letter = rune(parts[2][0])
	}
	number, err := strconv.Atoi(parts[1])
	if err != nil {
		return -1, letter
	}
	return number, letter
}
