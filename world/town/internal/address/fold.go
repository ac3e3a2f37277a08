package address

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// plainLetters are those whose mark Unicode does not split off.
var plainLetters = map[rune]string{
	'ß': "ss", 'æ': "ae", 'œ': "oe", 'ø': "o", 'ł': "l", 'đ': "d", 'ð': "d", 'þ': "th", 'ı': "i", 'ħ': "h", 'ς': "σ", '&': "and",
}

// Fold is a name without what people type differently: case, accents, width,
// spaces and punctuation.
func Fold(name string) string {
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
