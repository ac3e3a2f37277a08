package desktop

import (
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"

	"pedal/device/action"
	"pedal/device/desk"
)

// Keys tells an operator the keys, in a few lines.
const Keys = `Arrows or WASD: ride    Drag: look round
Space: pause    Enter: go on    Esc: end    F11: family view
H: hint    M: map    R: recentre    F2: frame times    F3: debug
0-9, Enter: sickness rating    F10: patient asks to stop
Companions: F5 follow    F6 go ahead    IJKL step    U, O turn`

// GLFW names a key by its place on a US keyboard. That suits the riding keys,
// which form a shape.
var heldKeys = [...]struct {
	key     glfw.Key
	control desk.Control
}{
	{glfw.KeyUp, desk.Forward}, {glfw.KeyW, desk.Forward},
	{glfw.KeyDown, desk.Brake}, {glfw.KeyS, desk.Brake},
	{glfw.KeyLeft, desk.Left}, {glfw.KeyA, desk.Left},
	{glfw.KeyRight, desk.Right}, {glfw.KeyD, desk.Right},
}

var (
	buttonKeys = map[glfw.Key]action.Buttons{
		glfw.KeySpace: action.Pause, glfw.KeyEscape: action.End, glfw.KeyF3: action.Debug,
		glfw.KeyEnter: action.Proceed, glfw.KeyKPEnter: action.Proceed, glfw.KeyF10: action.Withdraw,
		glfw.KeyF5: action.CallCompanions, glfw.KeyF6: action.SendCompanions, glfw.KeyU: action.FaceLeft, glfw.KeyO: action.FaceRight,
		glfw.KeyI: action.StepForward, glfw.KeyK: action.StepBack, glfw.KeyJ: action.StepLeft, glfw.KeyL: action.StepRight,
		glfw.KeyF2: action.Graph, glfw.KeyF9: action.Halt, glfw.KeyPause: action.Halt,
		glfw.KeyLeft: action.TurnLeft, glfw.KeyRight: action.TurnRight,
	}
	// These go by the letter printed on the key: M is elsewhere on a French keyboard.
	buttonLetters = map[string]action.Buttons{"h": action.Prompt, "m": action.ShowMap, "r": action.Recentre}
	// And these serve keyboards with no Latin letters.
	buttonPlaces = map[glfw.Key]action.Buttons{glfw.KeyH: action.Prompt, glfw.KeyM: action.ShowMap, glfw.KeyR: action.Recentre}

	padButtons = [...]struct {
		pad    glfw.GamepadButton
		button action.Buttons
	}{
		{glfw.ButtonA, action.Hint}, {glfw.ButtonY, action.ShowMap}, {glfw.ButtonX, action.Proceed},
		{glfw.ButtonStart, action.Pause}, {glfw.ButtonBack, action.Recentre},
		{glfw.ButtonDpadLeft, action.TurnLeft}, {glfw.ButtonLeftBumper, action.TurnLeft},
		{glfw.ButtonDpadRight, action.TurnRight}, {glfw.ButtonRightBumper, action.TurnRight},
	}
)

// controls passes GLFW's events on to a desk.
type controls struct {
	desk           *desk.Desk
	taken          func(glfw.Key) bool // by the window itself
	down, dragging bool                // the mouse button
	startX, startY float64             // where the drag began, or would
	padHeld        action.Buttons      // at the last pump
}

func (c *controls) attach(window *glfw.Window, to *desk.Desk) {
	c.desk = to
	window.SetKeyCallback(c.key)
	window.SetMouseButtonCallback(c.mouseButton)
	window.SetCursorPosCallback(c.pointer)
}

func (c *controls) pointer(window *glfw.Window, x, y float64) {
	const tremor = 8 // pixels that a click may move
	width, height := window.GetSize()
	c.desk.Point(x/float64(width), y/float64(height))
	if c.dragging = c.dragging || c.down && math.Hypot(x-c.startX, y-c.startY) > tremor; c.dragging {
		c.desk.Drag(x-c.startX, y-c.startY)
	} else if !c.down {
		c.startX, c.startY = x, y
	}
}

func (c *controls) key(window *glfw.Window, key glfw.Key, scancode int, change glfw.Action, _ glfw.ModifierKey) {
	var held desk.Control
	moves := false // on some keyboards, such a key bears the letter of an order
	for _, binding := range heldKeys {
		moves = moves || binding.key == key
		if window.GetKey(binding.key) == glfw.Press {
			held |= binding.control
		}
	}
	c.desk.Hold(held)
	if change != glfw.Press || key == glfw.KeyUnknown || c.taken(key) {
		return
	}
	name := glfw.GetKeyName(key, scancode)
	c.desk.Press(buttonOf(key, name))
	if character := characterOf(key, name); character != 0 && !moves {
		c.desk.Type(character)
	}
}

// buttonOf is given a key's place, and what is printed on it.
func buttonOf(key glfw.Key, name string) action.Buttons {
	if len(name) == 1 { // ASCII
		return buttonKeys[key] | buttonLetters[name]
	}
	return buttonKeys[key] | buttonPlaces[key]
}

func characterOf(key glfw.Key, name string) rune {
	switch {
	case key >= glfw.Key0 && key <= glfw.Key9:
		return '0' + rune(key-glfw.Key0)
	case key >= glfw.KeyKP0 && key <= glfw.KeyKP9:
		return '0' + rune(key-glfw.KeyKP0)
	case key == glfw.KeyEnter || key == glfw.KeyKPEnter:
		return '\n'
	case key == glfw.KeyBackspace:
		return '\b'
	case key == glfw.KeyF1:
		return '?'
	case key == glfw.KeyTab:
		return '\t'
	case key == glfw.KeyKPAdd || key == glfw.KeyPageUp || name == "+" || name == "=":
		return '+'
	case key == glfw.KeyKPSubtract || key == glfw.KeyPageDown || name == "-":
		return '-'
	case len(name) == 1 && name[0] >= 'a' && name[0] <= 'z':
		return rune(name[0])
	case len(name) != 1 && key >= glfw.KeyA && key <= glfw.KeyZ:
		return 'a' + rune(key-glfw.KeyA)
	}
	return 0
}

func (c *controls) mouseButton(_ *glfw.Window, _ glfw.MouseButton, change glfw.Action, _ glfw.ModifierKey) {
	if c.dragging {
		c.desk.Drop()
	} else if c.down && change == glfw.Release {
		c.desk.Click()
	}
	c.down, c.dragging = change == glfw.Press, false
	c.desk.Down(c.down)
}

// readPads reads the first gamepad that is plugged in.
func (c *controls) readPads() desk.Pad {
	for stick := glfw.Joystick1; stick <= glfw.JoystickLast; stick++ {
		// GetGamepadState allocates, even for an empty socket.
		if stick.IsGamepad() {
			if state := stick.GetGamepadState(); state != nil {
				return c.readPad(state)
			}
		}
	}
	return desk.Pad{}
}

func (c *controls) readPad(state *glfw.GamepadState) desk.Pad {
	var held action.Buttons
	for _, binding := range padButtons {
		if state.Buttons[binding.pad] == glfw.Press {
			held |= binding.button
		}
	}
	c.desk.Press(held &^ c.padHeld)
	c.padHeld = held

	trigger := func(axis glfw.GamepadAxis) float32 { return (state.Axes[axis] + 1) / 2 }
	return desk.Pad{
		Steer: state.Axes[glfw.AxisLeftX],
		Go:    max(trigger(glfw.AxisRightTrigger), -state.Axes[glfw.AxisLeftY]),
		Brake: trigger(glfw.AxisLeftTrigger),
		LookX: state.Axes[glfw.AxisRightX],
		LookY: state.Axes[glfw.AxisRightY],
	}
}
