package display

import (
	"time"

	"pedal/device/action"
	"pedal/xr"
)

// Findings say which of OpenGL, the OpenXR runtime and the headset work, and why any does not.
type Findings struct {
	Info                                Info
	GraphicsErr, RuntimeErr, HeadsetErr error
}

// Probe opens the headset for a moment, or failing that OpenGL alone.
func Probe(options Options) (found Findings) {
	runtime, runtimeErr := xr.Runtime()
	if runtimeErr == nil {
		found.Info, found.HeadsetErr = probeHeadset(options)
		if found.HeadsetErr == nil {
			return found
		}
	}
	opened, graphicsErr := openOffscreen(options)
	if graphicsErr == nil {
		found.Info = opened.Info()
		opened.Close()
	}
	found.Info.Runtime, found.RuntimeErr, found.GraphicsErr = runtime, runtimeErr, graphicsErr
	return found
}

// probeHeadset runs empty frames until a change of refresh rate has had time to settle.
func probeHeadset(options Options) (Info, error) {
	const settle, timeout = time.Second, 5 * time.Second
	opened, err := openHeadset(options)
	if err != nil {
		return Info{}, err
	}
	defer opened.Close()
	for began := time.Now(); err == nil && time.Since(began) < timeout; {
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
