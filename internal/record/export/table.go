package export

import (
	"cmp"
	"encoding/csv"
	"io"
	"math"
	"strconv"
	"strings"
	"time"
)

// column defines one column for both its file and the codebook, so that the
// two cannot drift apart.
type column[Row any] struct {
	name, unit, about string
	cell              func(Row) string // empty for a missing value
	needs             Extra
}

type columns[Row any] []column[Row]

// allowed drops the columns that were not asked for.
func (all columns[Row]) allowed(in Include) (kept columns[Row]) {
	for _, c := range all {
		if in.has(c.needs) {
			kept = append(kept, c)
		}
	}
	return kept
}

// borrowed makes the columns of one kind of row serve another that holds it.
func borrowed[Outer, Inner any](inner columns[Inner], of func(Outer) Inner) (outer columns[Outer]) {
	for _, c := range inner {
		outer = append(outer, column[Outer]{c.name, c.unit, c.about, func(row Outer) string { return c.cell(of(row)) }, c.needs})
	}
	return outer
}

// rows hands each row to add, and may fail part of the way.
type rows[Row any] func(add func(Row)) error

func each[Row any](list []Row) rows[Row] {
	return func(add func(Row)) error {
		for _, row := range list {
			add(row)
		}
		return nil
	}
}

// dialect is how a table is laid out in a file.
type dialect struct {
	separator rune
	header    bool
	tidy      func(cell string) string
}

var (
	commas = dialect{',', true, func(cell string) string { return cell }}
	tabs   = dialect{'\t', true, tidyTSV}
)

// tidyTSV keeps a cell on one line and free of quoting, which few readers of TSV know.
func tidyTSV(cell string) string {
	if strings.ContainsAny(cell, "\t\r\n\" ") {
		cell = strings.ReplaceAll(strings.Join(strings.Fields(cell), " "), `"`, "”")
	}
	return cmp.Or(cell, "n/a")
}

func (all columns[Row]) write(w io.Writer, d dialect, source rows[Row]) error {
	out := csv.NewWriter(w)
	out.Comma = d.separator
	cells := make([]string, len(all))
	if d.header {
		for i, c := range all {
			cells[i] = c.name
		}
		out.Write(cells)
	}
	err := source(func(row Row) {
		for i, c := range all {
			cells[i] = d.tidy(c.cell(row))
		}
		out.Write(cells)
	})
	out.Flush()
	return cmp.Or(err, out.Error())
}

// text keeps a spreadsheet from taking what a user typed for a formula.
func text(typed string) string {
	if trimmed := strings.TrimSpace(typed); trimmed != "" && strings.ContainsRune("=+-@＝＋－＠", []rune(trimmed)[0]) {
		return "'" + typed
	}
	return typed
}

func number(value float64) string {
	const places = 1e6
	return strconv.FormatFloat(math.Round(value*places)/places+0, 'f', -1, 64)
}

// positive is a number for which 0 means none.
func positive(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func moment(t time.Time) string { return t.Format(time.RFC3339) }

// optional writes a measure that may be missing.
func optional[T any](value *T, write func(T) string) string {
	if value == nil {
		return ""
	}
	return write(*value)
}
