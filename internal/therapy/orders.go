package therapy

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"pedal/assets/phrases"
	"pedal/behaviour/shopper"
	"pedal/internal/sim"
)

// Order is one thing that the therapist does in a visit: turn a dial, start an
// event, have a line said, note a rating, calm, pause or end it.
type Order struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"` // for what is on or off, 1 or 0
}

// The names of orders, beside LineNames and distress, sickness, calm, pause, end and withdraw.
var (
	DialNames  = []string{"crowd", "noise", "nearness", "staring", "counters", "least", "interval"}
	EventNames = []string{"rush", "jar", "announcement", "slow_queue", "declined_card", "one_more"}

	shopPhrases = sim.ShopPhrases()
)

// LineNames lists the lines that an Order may name.
func LineNames() []phrases.Key { return slices.Clone(shopPhrases) }

// WorstDistress is the top of the scale of distress.
const WorstDistress = 100

// span is the values that an order takes.
func span(name string) (low, high float64, known bool) {
	switch name {
	case "crowd", "least":
		return 0, shopper.MaxShoppers, true
	case "counters":
		return -1, 1000, true
	case "interval":
		return 0, 1e6, true
	case "noise", "nearness", "staring", "distress":
		return 0, 100, true
	case "sickness":
		return 0, worstRating, true
	case "calm", "pause", "end", "withdraw":
		return 0, 1, true
	}
	return 0, 1, slices.Contains(EventNames, name) || slices.Contains(shopPhrases, phrases.Key(name))
}

// Check refuses an unknown name, or a value out of range.
func (o Order) Check() error {
	low, high, known := span(o.Name)
	switch {
	case !known:
		return fmt.Errorf("there is no %.30q: name a dial (%s), an event (%s), calm, or a line (%s)",
			o.Name, strings.Join(DialNames, ", "), strings.Join(EventNames, ", "), strings.Trim(fmt.Sprint(shopPhrases), "[]"))
	case !(o.Value >= low && o.Value <= high) || o.Name != "interval" && o.Value != math.Round(o.Value):
		return fmt.Errorf("%s is %g: give a whole number from %.0f to %.0f", o.Name, o.Value, low, high)
	}
	return nil
}

// Rates reports whether an order is a rating, which only the patient can give.
func (o Order) Rates() bool { return o.Name == "distress" || o.Name == "sickness" }

// Timed is an order that is given by itself. Its text is "30 jar" or "90 crowd=40".
type Timed struct {
	At float64 // seconds on the visit's clock
	Order
}

func (t Timed) MarshalText() ([]byte, error) {
	if _, high, _ := span(t.Name); high == 1 && t.Value == 1 {
		return fmt.Appendf(nil, "%g %s", t.At, t.Name), nil
	}
	return fmt.Appendf(nil, "%g %s=%g", t.At, t.Name, t.Value), nil
}

func (t *Timed) UnmarshalText(text []byte) error {
	words := strings.Fields(strings.NewReplacer("=", " ", ":", " ", ",", ".").Replace(strings.ToLower(string(text))))
	misread := fmt.Errorf("cannot read the event %.40q: give its second and its name, such as \"30 jar\" or \"90 crowd=40\"", text)
	if len(words) == 2 {
		if _, high, _ := span(words[1]); high > 1 {
			return misread
		}
		words = append(words, "1")
	}
	if len(words) != 3 {
		return misread
	}
	at, badTime := strconv.ParseFloat(strings.TrimSuffix(words[0], "s"), 64)
	value, badValue := strconv.ParseFloat(words[2], 64)
	if badTime != nil || badValue != nil || !(at >= 0 && at < 1e6) {
		return misread
	}
	*t = Timed{at, Order{words[1], value}}
	return t.Check()
}

// Obey carries out an order that passed its Check, between two steps.
func (v *Visit) Obey(o Order) {
	on := o.Value != 0
	switch lasting := v.Lasting.field(o.Name); {
	case o.Name == "distress":
		v.Distress, v.ratedAt = int(o.Value), v.Clock
		v.log(Event{Kind: Distressed, Value: o.Value})
		v.Done = v.Done || v.ending != ""
	case o.Name == "end" || o.Name == "withdraw":
		v.Done = v.Done || v.ending != ""
		if o.Name == "withdraw" {
			v.close(ByPatient)
		}
		v.close(ByOperator)
	case o.Name == "sickness": // after the end too, when it is most often asked
		if v.log(Event{Kind: Rated, Value: o.Value}); o.Value >= stopRating {
			v.close(BySickness)
		} else if o.Value >= pauseRating {
			v.Pause |= bySickness
		}
	case v.ending != "":
	case o.Name == "calm" && on:
		v.calm()
	case o.Name == "pause" && on:
		v.Pause |= byOperator
	case o.Name == "calm" || o.Name == "pause":
		v.Pause &= byEquipment
	case slices.Contains(DialNames, o.Name):
		v.turn(o.Name, o.Value)
	case lasting != nil:
		if *lasting != on {
			*lasting = on
			v.log(Event{Kind: Happened, Detail: o.Name, Value: o.Value})
		}
	case slices.Contains(EventNames, o.Name):
		v.happen(o.Name)
	default:
		v.say = phrases.Key(o.Name)
	}
}

func (v *Visit) turn(dial string, value float64) {
	if v.Dials.Get(dial) != value {
		v.Dials.set(dial, value)
		v.log(Event{Kind: Dialled, Detail: dial, Value: value})
	}
}

func (v *Visit) happen(event string) {
	v.log(Event{Kind: Happened, Detail: event, Value: 1})
	switch event {
	case "jar":
		v.cues |= shopper.DropJar
	case "announcement":
		v.say = phrases.Announce
	case "one_more":
		v.turn("crowd", min(float64(v.Dials.Crowd+1), shopper.MaxShoppers))
		v.cues |= shopper.OneNow
	}
}

// calm fades the shop away, and leaves nothing in it that could start again by itself.
func (v *Visit) calm() {
	const fadeSteps = sim.Rate / 2 // nobody may be seen to vanish
	if v.Pause&byCalm != 0 {
		return
	}
	v.log(Event{Kind: Calmed})
	v.Pause, v.say, v.emptyIn, v.timeline = v.Pause|byCalm, phrases.Breathe, fadeSteps, nil
	for _, dial := range [...]string{"crowd", "least", "noise", "nearness", "staring"} {
		v.turn(dial, 0)
	}
	for _, event := range EventNames {
		if v.Lasting.field(event) != nil {
			v.Obey(Order{Name: event})
		}
	}
}
