package database

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"strings"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Column is a pointer to a value that SQLite holds in another form. It serves as an argument, and to scan into.
type Column interface {
	driver.Valuer
	sql.Scanner
}

type jsonColumn[T any] struct{ value *T }

// JSON keeps a value as JSON text. NULL leaves it as it is.
func JSON[T any](value *T) Column { return jsonColumn[T]{value} }

func (c jsonColumn[T]) Value() (driver.Value, error) {
	text, err := json.Marshal(c.value)
	return string(text), err
}

func (c jsonColumn[T]) Scan(column any) error {
	if column == nil {
		return nil
	}
	text, _ := column.(string)
	return json.Unmarshal([]byte(text), c.value)
}

type timeColumn struct{ value *time.Time }

// Time keeps a time with its offset. The zero time is NULL.
func Time(value *time.Time) Column { return timeColumn{value} }

func (c timeColumn) Value() (driver.Value, error) {
	if c.value.IsZero() {
		return nil, nil
	}
	return c.value.Format(time.RFC3339), nil
}

func (c timeColumn) Scan(column any) (err error) {
	if column != nil {
		text, _ := column.(string)
		*c.value, err = time.Parse(time.RFC3339, text)
	}
	return err
}

type unsignedColumn struct{ value *uint64 }

// Unsigned fits all 64 bits into SQLite's signed integer.
func Unsigned(value *uint64) Column { return unsignedColumn{value} }

func (c unsignedColumn) Value() (driver.Value, error) { return int64(*c.value), nil }

func (c unsignedColumn) Scan(column any) error {
	signed, _ := column.(int64)
	*c.value = uint64(signed)
	return nil
}

// Now is the present time, for a column.
func Now() Column { return Time(new(time.Now())) }

// Fold is the key under which a name is stored: two spellings of it have the same.
func Fold(text string) string { return cases.Fold().String(norm.NFC.String(strings.TrimSpace(text))) }
