package layouts

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"

	"pedal/internal/safefile"
	"pedal/world/market"
)

// Info describes a supermarket's layout, and what is wrong with it.
type Info struct {
	Name     string          `json:"name"`
	File     string          `json:"file,omitempty"`
	Shelves  int             `json:"shelves"`
	Counters int             `json:"counters"`
	Floor    float64         `json:"floor_m2"`
	Capacity int             `json:"capacity"` // shoppers; 0 if there are problems
	Problems market.Problems `json:"problems"`
	Text     string          `json:"text,omitempty"` // of a new layout that went to no file
}

func (l *Info) WriteText(w io.Writer) {
	switch {
	case l.Text != "":
		io.WriteString(w, l.Text)
	case len(l.Problems) > 0:
		fmt.Fprintln(w, l.Problems)
	default:
		fmt.Fprintf(w, "%s: %.0f m², %d shelves, %d counters, room for %d shoppers. No problems.\n", l.File, l.Floor, l.Shelves, l.Counters, l.Capacity)
	}
}

// NewOptions ask for a generated layout.
type NewOptions struct {
	Size    market.Size
	Seed    uint64
	Output  string // left out, the text is in the result
	Replace bool   // a file that is there already
	PNG     string
}

// New generates a layout.
func New(o NewOptions) (*Info, error) {
	layout, err := market.Generate(o.Size, o.Seed)
	if err != nil {
		return nil, err
	}
	text := layout.Text()
	if old, err := os.ReadFile(o.Output); err == nil && len(old) > 0 && string(old) != string(text) && !o.Replace {
		return nil, fmt.Errorf("%s exists, and may hold your own changes: choose another name, or add --replace", o.Output)
	}
	info, err := describeLayout(layout, o.Output, o.PNG)
	if err != nil {
		return nil, err
	}
	if o.Output == "" {
		info.Text = string(text)
		return info, nil
	}
	return info, safefile.Write(o.Output, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}

// Check lists the problems of a layout file, and draws its plan if png names a file.
// Only a file that cannot be read or written is an error.
func Check(path, png string) (*Info, error) {
	layout, err := readLayout(path)
	if problems := (market.Problems{}); errors.As(err, &problems) {
		return &Info{File: path, Problems: problems}, nil
	} else if err != nil {
		return nil, err
	}
	if path == "" {
		path = "The built-in layout"
	}
	return describeLayout(layout, path, png)
}

// OpenMarket builds the market of a layout file, or the built-in one if path is empty.
func OpenMarket(path string) (*market.Market, error) {
	var m *market.Market
	layout, err := readLayout(path)
	if err == nil {
		m, err = market.Build(layout)
	}
	if errors.As(err, new(market.Problems)) {
		err = fmt.Errorf("%s cannot be used:\n%w", path, err)
	}
	return m, err
}

func readLayout(path string) (*market.Layout, error) {
	if path == "" {
		return market.BuiltIn(), nil
	}
	layout, err := market.Read(path)
	if failed := new(fs.PathError); errors.As(err, &failed) {
		err = fmt.Errorf("cannot read the layout %s (%w): check its name, or make one with `pedal layout new`", path, failed.Err)
	}
	return layout, err
}

func describeLayout(l *market.Layout, file, png string) (*Info, error) {
	const planSide = 1000 // pixels
	info := &Info{Name: l.Shop.Name, File: file, Shelves: len(l.Shelves), Counters: len(l.Counters), Problems: market.Problems{}}
	info.Floor = math.Round(min(math.Abs(l.Shop.Size.X*l.Shop.Size.Z), math.MaxInt32))
	if m, err := market.Build(l); err == nil {
		info.Capacity = m.Capacity()
	} else if !errors.As(err, &info.Problems) {
		return nil, err
	}
	if png == "" {
		return info, nil
	}
	plan, err := market.Plan(l, planSide, info.Problems)
	if err != nil {
		return info, nil // the problems say why there is nothing to draw
	}
	return info, safefile.Write(png, plan.WritePNG)
}
