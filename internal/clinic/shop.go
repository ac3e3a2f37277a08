package clinic

import (
	"context"
	"fmt"
	"io"

	"pedal/behaviour/shopper"
	"pedal/internal/sim"
)

// ShopOptions ask for a spell in the supermarket.
type ShopOptions struct {
	Layout  string // a file; left out, the built-in one
	Seconds float64
	Crowd   CrowdOptions
	Files   ShopFiles
	shopper.Options
	Notify func(string)
}

// CrowdOptions set the spawner and the counters.
type CrowdOptions struct {
	Shoppers   int     // the most at once
	Least      int     // with an interval, the least
	Interval   float64 // seconds between arrivals; 0 holds the number constant
	Counters   int     // open; below 0 for all
	StartEmpty bool
	Close      bool // afterwards, let no one in, and go on until all have left
}

// orders are those of the first step. Later ones have no cues.
func (c CrowdOptions) orders() shopper.Orders {
	orders := shopper.Orders{Dials: shopper.Usual(c.Shoppers)}
	orders.Least, orders.Interval, orders.Constant = c.Least, c.Interval, c.Interval == 0
	if c.Counters >= 0 {
		orders.Counters = c.Counters
	}
	if !c.StartEmpty {
		orders.Cues = shopper.Fill
	}
	return orders
}

// ShopTally is what the shoppers did.
type ShopTally struct {
	Seconds      float64  `json:"duration_s"`
	Entered      int      `json:"entered"`
	Left         int      `json:"left"`
	Inside       int      `json:"inside"`
	Picked       int      `json:"picked"`
	Paid         int      `json:"paid"`
	Returned     int      `json:"returned"`
	GaveUp       int      `json:"gave_up"`
	Postponed    int      `json:"postponed"`
	LongestStall float64  `json:"longest_stall_s"`
	MeanWalk     *float64 `json:"mean_walk_m"` // of those who have left
}

func shopTally(s *sim.Snapshot) *ShopTally {
	t := s.Shop.Tally
	tally := &ShopTally{s.Time, t.Entered, t.Left, t.Inside, t.Picked, t.Paid, t.Returned, t.GaveUp, t.Postponed, t.LongestStall, nil}
	if t.Left > 0 {
		tally.MeanWalk = new(t.Walked / float64(t.Left))
	}
	return tally
}

func (t *ShopTally) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Shoppers  %d came in %.0f s, %d left, %d are inside\n", t.Entered, t.Seconds, t.Left, t.Inside)
	fmt.Fprintf(w, "Items     %d picked, %d paid for, %d put back, %d given up\n", t.Picked, t.Paid, t.Returned, t.GaveUp)
	if t.MeanWalk != nil {
		fmt.Fprintf(w, "Walk      %.0f m for each who left\n", *t.MeanWalk)
	}
	fmt.Fprintf(w, "Stalls    the longest outside a queue was %.1f s\n", t.LongestStall)
}

// Shop runs the supermarket with no patient, as fast as it can.
func Shop(ctx context.Context, o ShopOptions) (*ShopTally, error) {
	const longestClosing = 3600 // seconds
	m, err := OpenMarket(o.Layout)
	if err != nil {
		return nil, err
	}
	scene := sim.NewMarket(m, o.Options)
	if room := scene.Shop.Capacity(); o.Crowd.Shoppers > room {
		o.Notify(tooMany(o.Crowd.Shoppers, room))
	}
	err = o.Files.write(scene, func(afterStep func()) error {
		input, now := sim.Input{Shop: o.Crowd.orders()}, scene.Snapshot()
		closing := func() bool { return o.Crowd.Close && now.Shop.Tally.Inside > 0 && now.Time < o.Seconds+longestClosing }
		for (now.Time < o.Seconds || closing()) && ctx.Err() == nil {
			if now.Time >= o.Seconds {
				input.Shop.Least, input.Shop.Interval, input.Shop.Constant = 0, 0, false
			}
			scene.Step(&input)
			input.Shop.Cues = 0
			afterStep()
		}
		return nil
	})
	return shopTally(scene.Snapshot()), err
}

func tooMany(shoppers, room int) string {
	return fmt.Sprintf("%d shoppers do not fit in this layout, so there will be %d: for more, use a larger one", shoppers, room)
}
