package therapy

import (
	"pedal/device/action"
	"pedal/internal/sim"
	"pedal/navigation/geom"
)

// VisitKeys tells an operator the keys of a visit. The first line is always shown.
const VisitKeys = `C: calm    Space: pause    Esc: end    F1: keys and notes
Arrows or WASD: walk    Drag: look round
Click: take, use, go there    H, M: reply
0-100, Enter: distress    0-20, I: sickness
Tab: choose a dial    + and -: turn it
U: rush    J: jar    N: announcement
L: slow queue    K: declined card    O: one more
V: choose a line    T: say it    R: recentre
F10: patient asks to stop    F11: full screen`

// KeyedDials is how many of DialNames the keys turn.
const KeyedDials = 5

// dialsLinger is the seconds for which the dials are shown after one of their keys.
const dialsLinger = 4

var eventKeys = map[rune]string{'u': "rush", 'j': "jar", 'n': "announcement", 'l': "slow_queue", 'k': "declined_card", 'o': "one_more"}

// heedKeys turns the operator's keys into orders.
func (v *Visit) heedKeys(input *sim.Input) {
	if input.Pressed&action.Withdraw != 0 {
		v.Obey(Order{Name: "withdraw"})
	} else if input.Pressed&action.End != 0 {
		v.Obey(Order{Name: "end"})
	}
	key := input.Typed
	switch v.Typing = typeDigit(v.Typing, key, WorstDistress); key {
	case '\n':
		v.rate("distress")
	case 'i':
		v.rate("sickness")
	case 'c':
		v.Obey(Order{"calm", 1}) // pressed twice in a fright, it must not bring the shop back
	case '?':
		v.AllKeys = !v.AllKeys
	case '\t':
		v.Dial = (v.Dial + 1) % KeyedDials
	case '+':
		v.nudge(1)
	case '-':
		v.nudge(-1)
	case 'v':
		v.Line = (v.Line + 1) % len(shopPhrases)
		v.AllKeys = true // which shows the line
	case 't':
		v.Obey(Order{string(shopPhrases[v.Line]), 1})
	}
	if key == '\t' || key == '+' || key == '-' {
		v.turningUntil = v.now + dialsLinger
	}
	v.Turning = v.now < v.turningUntil
	if event, known := eventKeys[key]; known {
		lasting := v.Lasting.field(event)
		v.Obey(Order{event, oneIf(lasting == nil || !*lasting)})
	}
}

func (v *Visit) rate(scale string) {
	if _, high, _ := span(scale); v.Typing >= 0 && float64(v.Typing) <= high {
		v.Obey(Order{scale, float64(v.Typing)})
		v.Typing = -1
	}
}

func (v *Visit) nudge(way float64) {
	name := DialNames[v.Dial]
	_, high, _ := span(name)
	value, step := v.Dials.Get(name), 10.0
	switch name {
	case "crowd":
		step = 5
	case "counters":
		if step, high = 1, float64(len(v.brief.Market.Checkouts)); value < 0 || value > high {
			value = high
		}
	}
	v.Obey(Order{name, geom.Clamp(value+way*step, 0, high)})
}
