package settings

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// value is one setting. It is set from bare text, and written as TOML.
type value interface {
	set(bare string) error
	toml() string
}

type text struct{ value *string }

func (t text) set(bare string) error {
	if strings.ContainsFunc(bare, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return errors.New("type it again, with single quotes round any backslash")
	}
	*t.value = bare
	return nil
}

func (t text) toml() string { return strconv.Quote(*t.value) }

type word[T ~string] struct {
	value *T
	words []T
}

func (w word[T]) set(bare string) error {
	if *w.value = T(strings.ToLower(bare)); !slices.Contains(w.words, *w.value) {
		return fmt.Errorf("choose one of %s", w.words)
	}
	return nil
}

func (w word[T]) toml() string { return strconv.Quote(string(*w.value)) }

type number[T int | float64] struct {
	value     *T
	low, high T
}

// thousands is a number whose comma could be either kind.
var thousands = regexp.MustCompile(`^[-+]?[1-9]\d*,\d{3}$`)

func (n number[T]) set(bare string) error {
	if thousands.MatchString(bare) {
		return fmt.Errorf("write it as %s or as %s", strings.Replace(bare, ",", "", 1), strings.Replace(bare, ",", ".", 1))
	}
	read, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "−", "-").Replace(bare), 64)
	if err != nil || !(read >= float64(n.low) && read <= float64(n.high)) {
		return fmt.Errorf("give a number from %s to %s, with no unit", plain(float64(n.low)), plain(float64(n.high)))
	}
	if *n.value = T(read); float64(*n.value) != read {
		return fmt.Errorf("give a whole number, such as %.0f", math.Round(read))
	}
	return nil
}

func (n number[T]) toml() string { return plain(float64(*n.value)) }

func plain(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }
