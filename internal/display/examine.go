package display

import (
	"time"

	"pedal/device/action"
	"pedal/xr"
)

// Findings are what works of the way to a headset, and why the rest does not.
type Findings struct {
	Info                                Info
	GraphicsErr, RuntimeErr, HeadsetErr error
}

// Examine opens the headset for a moment, or failing that OpenGL alone.
func Examine(options Options) (found Findings) {
	var runtime string
	if runtime, found.RuntimeErr = xr.Runtime(); found.RuntimeErr == nil {
		if found.Info, found.HeadsetErr = examineHeadset(options); found.HeadsetErr == nil {
			return found
		}
	}
	var opened Display
	if opened, found.GraphicsErr = openOffscreen(options); found.GraphicsErr == nil {
		found.Info = opened.Info()
		opened.Close()
	}
	found.Info.Runtime = runtime
	return found
}

// examineHeadset runs empty frames until a change of refresh rate has had time to settle.
func examineHeadset(options Options) (Info, error) {
	const settle, patience = time.Second, 5 * time.Second
	opened, err := openHeadset(options)
	if err != nil {
		return Info{}, err
	}
	defer opened.Close()
	for began := time.Now(); err == nil && time.Since(began) < patience; {
		input := action.Rest()
		if _, err = opened.Begin(&input); err == nil {
			err = opened.End(nil)
		}
		if opened.Info().RefreshRate > 0 && time.Since(began) > settle {
			break
		}
	}
	return opened.Info(), err
}
