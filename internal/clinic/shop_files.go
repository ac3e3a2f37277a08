package clinic

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"

	"pedal/behaviour/shopper"
	"pedal/internal/safefile"
	"pedal/internal/sim"
	"pedal/world/market"
)

// ShopFiles name the files that follow what shoppers do. Any may be left out.
type ShopFiles struct {
	Events     string // JSON Lines
	Trace      string // CSV
	TraceCarts bool   // each cart has rows too, with the negative of its shopper's id

	earlier []shopper.Event // before the scene's time began
}

type shopEvent struct {
	Time    float64           `json:"t_s"`
	Who     int               `json:"who"`
	Event   shopper.EventKind `json:"event"`
	Item    int               `json:"item,omitempty"`
	Product string            `json:"product,omitempty"`
	Counter int               `json:"counter,omitempty"`
}

// write opens the files and calls run, which must call afterStep after each step of the scene.
func (f ShopFiles) write(scene *sim.Market, run func(afterStep func()) error) error {
	if f.Events != "" && f.Events == f.Trace {
		return errors.New("the events and the trace cannot share one file: give each its own")
	}
	return writeIfNamed(f.Events, func(events io.Writer) error {
		return writeIfNamed(f.Trace, func(trace io.Writer) error {
			if trace != nil {
				fmt.Fprintln(trace, "t_s,id,x_m,z_m,radius_m")
			}
			if events != nil {
				writeShopEvents(events, 0, f.earlier)
			}
			return run(func() {
				if events != nil {
					writeShopEvents(events, scene.Snapshot().Time, scene.Snapshot().Shop.Events)
				}
				if trace != nil && int(math.Round(scene.Snapshot().Time*sim.Rate))%(sim.Rate/samplesPerSecond) == 0 {
					f.writeTrace(trace, scene)
				}
			})
		})
	})
}

// writeIfNamed gives fill nil if there is no path. Otherwise fill may ignore errors of writing: they are returned in the end.
func writeIfNamed(path string, fill func(io.Writer) error) error {
	if path == "" {
		return fill(nil)
	}
	return safefile.Write(path, func(file io.Writer) error {
		buffer := bufio.NewWriter(file)
		return errors.Join(fill(buffer), buffer.Flush())
	})
}

func writeShopEvents(w io.Writer, time float64, events []shopper.Event) {
	for _, e := range events {
		line := shopEvent{Time: math.Round(time*1000) / 1000, Who: e.Visitor, Event: e.Kind, Item: e.Item, Counter: e.Counter}
		if e.Item != 0 {
			line.Product = market.Products[e.Product].Name
		}
		json.NewEncoder(w).Encode(line)
	}
}

func (f ShopFiles) writeTrace(w io.Writer, scene *sim.Market) {
	const row = "%.1f,%d,%.3f,%.3f,%g\n"
	now := scene.Snapshot()
	for who, cart := range now.Shop.Carts {
		person, id := &now.People[who], scene.Shop.Visitor(shopper.Who(who))
		if person.Present {
			fmt.Fprintf(w, row, now.Time, id, person.At.X, person.At.Z, shopper.BodyRadius)
		}
		if middle := cart.Point(0, market.CartLength/2); person.Present && cart.Present && f.TraceCarts {
			fmt.Fprintf(w, row, now.Time, -id, middle.X, middle.Z, market.CartWidth/2)
		}
	}
}
