package market

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"pedal/internal/charset"
)

// lines decodes a text file however an editor saved it.
func lines(data []byte) []string {
	data = bytes.TrimRight(charset.Decode(data), "\x00\x1a")
	ends := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\u200b", "")
	return strings.Split(ends.Replace(norm.NFC.String(string(data))), "\n")
}

// word is a run of letters or digits, or whatever stood between quotes.
type word struct {
	text   string
	quoted bool
}

// split cuts a line into words, and drops its comment. Word processors curl quotes, so those count too.
func split(line string) (words []word, err error) {
	const quotes = `"“”„`
	for {
		line = strings.TrimLeftFunc(line, unicode.IsSpace)
		first, size := utf8.DecodeRuneInString(line)
		switch {
		case line == "" || first == '#':
			return words, nil
		case strings.ContainsRune(quotes, first):
			end := strings.IndexAny(line[size:], quotes)
			if end < 0 {
				return words, errors.New("a name has no closing quote: add one")
			}
			words = append(words, word{line[size : size+end], true})
			_, closing := utf8.DecodeRuneInString(line[size+end:])
			line = line[size+end+closing:]
		default:
			end := strings.IndexFunc(line+" ", func(r rune) bool { return unicode.IsSpace(r) || r == '#' })
			words, line = append(words, word{text: line[:end]}), line[end:]
		}
	}
}

// number reads a decimal point or comma alike: no number here has thousands.
func (w word) number() (float64, bool) {
	text := strings.NewReplacer(",", ".", "−", "-", "–", "-").Replace(strings.TrimSuffix(w.text, ","))
	v, err := strconv.ParseFloat(text, 64)
	return v, err == nil && !w.quoted && v-v == 0
}

// short is as much of a word as a message needs.
func (w word) short() string {
	if letters := []rune(w.text); len(letters) > 30 {
		return string(letters[:30]) + "…"
	}
	return w.text
}

func fold(s string) string { return strings.ToLower(strings.TrimSpace(s)) }

// either lists choices as "a, b or c".
func either[T ~string](choices []T) string {
	var list strings.Builder
	for i, choice := range choices {
		if i > 0 && i == len(choices)-1 {
			list.WriteString(" or ")
		} else if i > 0 {
			list.WriteString(", ")
		}
		list.WriteString(string(choice))
	}
	return list.String()
}
