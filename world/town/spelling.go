package town

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"pedal/world/town/internal/address"
)

func fold(name string) string { return address.Fold(name) }

// sameLetters reports whether two names differ at most in case and Unicode form.
func sameLetters(a, b string) bool { return strings.EqualFold(norm.NFC.String(a), norm.NFC.String(b)) }

// nearestSpellings are the names, at most count, that text most likely meant.
func nearestSpellings(text string, names []string, count int) []string {
	key := fold(text)
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
	unlike := make(map[string]float64, len(names))
	for _, name := range names {
		other := fold(name)
		a, b := []rune(key), []rune(other)
		unlike[name] = float64(editDistance(a, b)) / float64(max(len(a), len(b), 1))
		if len(a) > 1 && strings.Contains(other, key) {
			unlike[name] /= 4 // a part of a name is a good guess at it
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(unlike[a], unlike[b]) })
	return names[:min(count, len(names))]
}

// editDistance is Levenshtein's.
func editDistance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			change := diagonal
			if a[i] != b[j] {
				change++
			}
			diagonal, row[j+1] = row[j+1], min(change, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
