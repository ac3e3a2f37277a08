package plain

import (
	"errors"
	"regexp"
)

const degrees = `-?\d+\.\d+,-?\d+\.\d+`

var afterLabel, position = regexp.MustCompile(` @` + degrees), regexp.MustCompile(`"?` + degrees + `"?`)

// WithoutPositions spares a therapist the latitude and longitude of what they clicked.
func WithoutPositions(err error) error {
	if err == nil || !position.MatchString(err.Error()) {
		return err
	}
	return errors.New(position.ReplaceAllString(afterLabel.ReplaceAllString(err.Error(), ""), "that spot"))
}
