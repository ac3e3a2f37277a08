package record

import (
	"database/sql/driver"
	"encoding/json"
	"time"
)

// jsonColumn keeps a value as JSON text. NULL leaves it as it is.
type jsonColumn[T any] struct{ value *T }

func asJSON[T any](value *T) jsonColumn[T] { return jsonColumn[T]{value} }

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

// timeColumn keeps a time with its offset. The zero time is NULL.
type timeColumn struct{ value *time.Time }

func asTime(value *time.Time) timeColumn { return timeColumn{value} }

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

// seedColumn fits all 64 bits into SQLite's signed integer.
type seedColumn struct{ value *uint64 }

func (c seedColumn) Value() (driver.Value, error) { return int64(*c.value), nil }

func (c seedColumn) Scan(column any) error {
	signed, _ := column.(int64)
	*c.value = uint64(signed)
	return nil
}

// now is the present time, for a column.
func now() timeColumn { return asTime(new(time.Now())) }
