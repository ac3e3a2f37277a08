package town

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// plainLetters are those whose mark Unicode does not split off.
var plainLetters = map[rune]string{
	'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'ł': "l", 'đ': "d", 'ð': "d", 'þ': "th", 'ı': "i", 'ħ': "h", 'ς': "σ", '&': "and",
}

// fold is a name without what people type differently: case, accents, width,
// spaces and punctuation.
func fold(name string) string {
	var folded strings.Builder
	afterDigit, gap := false, false
	for _, r := range norm.NFKD.String(name) {
		r = unicode.ToLower(r)
		switch plain, special := plainLetters[r]; {
		case special:
			folded.WriteString(plain)
		case r >= 0x2b0 && r <= 0x36f: // apostrophes that count as letters, and accents
			continue
		case unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
			if afterDigit && gap && unicode.IsDigit(r) {
				folded.WriteByte('-') // 1-3 is not 13
			}
			folded.WriteRune(r)
		default:
			gap = true
			continue
		}
		afterDigit, gap = unicode.IsDigit(r), false
	}
	return folded.String()
}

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
