package therapy

import (
	"fmt"
	"math"
)

// Order is one thing that the operator does in a session. Keys, the console and
// scripts all give the same orders.
type Order struct {
	Name  OrderName `json:"name"`
	Value float64   `json:"value"` // for what is on or off, 1 or 0
	Key   string    `json:"key"`   // of an Answer: Enter, Backspace or a digit
	// An order to other people is for Who, from 1, or 0 for all. They go To a place, and face along Facing.
	Who    int        `json:"who"`
	To     [2]float64 `json:"to"`
	Facing [2]float64 `json:"facing"`
	// An order from a page names the Session that the page showed, and that Status's Revision. With 0 it is for any.
	Session  int64 `json:"session"`
	Revision int   `json:"revision"`
}

// Outdated reports whether an order was meant for a question or a pause that is
// over. An old Stop still ends a session, but does not skip what follows its end.
func (s *Status) Outdated(o Order) bool {
	switch {
	case o.Revision == 0:
		return false
	case o.Name == Answer, o.Name == Resume:
		return o.Revision != s.Revision
	case o.Name == Stop, o.Name == Withdraw:
		return o.Revision < s.endRevision
	}
	return false
}

// OrderName says what an Order does. Each scene adds names of its own.
type OrderName string

// The orders of every scene.
const (
	Pause    OrderName = "pause"
	Resume   OrderName = "resume"
	Stopping OrderName = "stopping" // Pause, to ask about a Stop; it is a pause only if they go on
	Stop     OrderName = "stop"     // given again, it skips the farewell
	Withdraw OrderName = "withdraw" // Stop, because the patient asks
	Sickness OrderName = "sickness" // Value is the patient's rating
	Answer   OrderName = "key"      // to the Status's Question
)

// The scale of sickness runs from 0. These thresholds are our own, and not clinically validated.
const (
	pauseSickness = 6
	stopSickness  = 10
	WorstSickness = 20
)

// CheckWhole refuses a Value that is not a whole number from low to high.
func (o Order) CheckWhole(low, high float64) error {
	if !(o.Value >= low && o.Value <= high) || o.Value != math.Round(o.Value) {
		return fmt.Errorf("%s is %g: give a whole number from %.0f to %.0f", o.Name, o.Value, low, high)
	}
	return nil
}
