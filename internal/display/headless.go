package display

import (
	"pedal/internal/display/glcontext"
	"pedal/render"
)

// Headless is a renderer on a context of its own, which needs no screen.
type Headless struct {
	*render.Renderer
	context *glcontext.Context
}

// OpenHeadless sets options.ProcAddress itself. The calling goroutine stays locked to its thread until Close.
func OpenHeadless(options render.Options) (*Headless, error) {
	context, err := glcontext.New()
	if err != nil {
		return nil, err
	}
	options.ProcAddress = context.ProcAddress
	renderer, err := render.New(options)
	if err != nil {
		context.Close()
		return nil, err
	}
	return &Headless{renderer, context}, nil
}

// Close frees the renderer, and then its context.
func (h *Headless) Close() {
	h.Renderer.Close()
	h.context.Close()
}
