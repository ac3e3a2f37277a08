package xr

// #include "binding.h"
import "C"

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"time"
	"unsafe"
)

// colourFormats are OpenGL's, best first. A runtime reads all but sRGB as
// linear, which needs more than 8 bits. Its own order is no guide: Meta's has
// been numeric.
var colourFormats = []int64{
	0x8C43, // SRGB8_ALPHA8
	0x881A, // RGBA16F
	0x881B, // RGB16F
	0x8C3A, // R11F_G11F_B10F
	0x8058, // RGBA8
}

// depthFormats leave out 16 bits, too few for a reversed depth.
var depthFormats = []int64{
	0x8CAC, // DEPTH_COMPONENT32F
	0x8CAD, // DEPTH32F_STENCIL8
	0x81A6, // DEPTH_COMPONENT24
	0x88F0, // DEPTH24_STENCIL8
}

// A wait for an image that times out is tried again, a few times in this frame
// and then in the next, so that the mirror and the keys stay alive.
const (
	imageTimeout = 50 * time.Millisecond
	imageTries   = 4
)

var (
	acquireInfo = C.XrSwapchainImageAcquireInfo{_type: C.XR_TYPE_SWAPCHAIN_IMAGE_ACQUIRE_INFO}
	imageWait   = C.XrSwapchainImageWaitInfo{_type: C.XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO, timeout: C.XrDuration(imageTimeout)}
	releaseInfo = C.XrSwapchainImageReleaseInfo{_type: C.XR_TYPE_SWAPCHAIN_IMAGE_RELEASE_INFO}
)

// swapchain holds double-wide 2D textures with one sample. SteamVR has refused
// arrays, and odd sample counts.
type swapchain struct {
	handle C.XrSwapchain
	eye    image.Point // pixels
	images []C.XrSwapchainImageOpenGLKHR

	index    C.uint32_t
	acquired bool // images[index] is ours
	ready    bool // and the wait for it is over
}

func newSwapchain(s *session, eye image.Point, formats []int64, use C.XrSwapchainUsageFlags) (*swapchain, error) {
	offered, err := enumerate("xrEnumerateSwapchainFormats", 0, func(capacity C.uint32_t, count *C.uint32_t, items *int64) C.XrResult {
		return C.xrEnumerateSwapchainFormats(s.handle, capacity, count, (*C.int64_t)(items))
	})
	if err != nil {
		return nil, err
	}
	format, err := chooseFormat(formats, offered)
	if err != nil {
		return nil, err
	}

	chain := &swapchain{eye: eye}
	info := C.XrSwapchainCreateInfo{
		_type:      C.XR_TYPE_SWAPCHAIN_CREATE_INFO,
		usageFlags: use | usedAsTexture,
		format:     C.int64_t(format),
		width:      C.uint32_t(2 * eye.X), height: C.uint32_t(eye.Y),
		sampleCount: 1, faceCount: 1, arraySize: 1, mipCount: 1,
	}
	if err := checkGL("xrCreateSwapchain", C.xrCreateSwapchain(s.handle, &info, &chain.handle)); err != nil {
		return nil, err
	}
	chain.images, err = enumerate("xrEnumerateSwapchainImages", C.XrSwapchainImageOpenGLKHR{_type: C.XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR},
		func(capacity C.uint32_t, count *C.uint32_t, items *C.XrSwapchainImageOpenGLKHR) C.XrResult {
			defer C.restoreContext()
			return C.xrEnumerateSwapchainImages(chain.handle, capacity, count, (*C.XrSwapchainImageBaseHeader)(unsafe.Pointer(items)))
		})
	if err != nil {
		return nil, err
	}
	return chain, nil
}

// eyeSize is the size that the runtime recommends, times resolution, as far as two fit in one image.
func eyeSize(in *instance, limits C.XrSystemGraphicsProperties, resolution float64) (image.Point, error) {
	views, err := enumerate("xrEnumerateViewConfigurationViews", C.XrViewConfigurationView{_type: C.XR_TYPE_VIEW_CONFIGURATION_VIEW},
		func(capacity C.uint32_t, count *C.uint32_t, items *C.XrViewConfigurationView) C.XrResult {
			return C.xrEnumerateViewConfigurationViews(in.handle, in.system, stereo, capacity, count, items)
		})
	if err != nil {
		return image.Point{}, err
	}
	if len(views) != 2 {
		return image.Point{}, fmt.Errorf("it has %d views, not two", len(views))
	}
	fit := func(recommended, most C.uint32_t) int { return min(int(float64(recommended)*resolution), int(most)) }
	view := views[0]
	return image.Pt(
		fit(view.recommendedImageRectWidth, min(view.maxImageRectWidth, limits.maxSwapchainImageWidth/2)),
		fit(view.recommendedImageRectHeight, min(view.maxImageRectHeight, limits.maxSwapchainImageHeight)),
	), nil
}

func chooseFormat(wanted, offered []int64) (int64, error) {
	for _, format := range wanted {
		if slices.Contains(offered, format) {
			return format, nil
		}
	}
	return 0, fmt.Errorf("none of its colour formats, %X, is one that Pedal can draw", offered)
}

func (c *swapchain) acquire() (texture uint32, ok bool, err error) {
	if !c.acquired {
		if err := checkGL("xrAcquireSwapchainImage", C.xrAcquireSwapchainImage(c.handle, &acquireInfo, &c.index)); err != nil {
			return 0, false, err
		}
		if int(c.index) >= len(c.images) {
			return 0, false, errors.New("xrAcquireSwapchainImage: no such image")
		}
		c.acquired = true
	}
	for try := 0; try < imageTries && !c.ready; try++ {
		result := C.xrWaitSwapchainImage(c.handle, &imageWait)
		if err := checkGL("xrWaitSwapchainImage", result); err != nil {
			return 0, false, err
		}
		c.ready = result != C.XR_TIMEOUT_EXPIRED
	}
	return uint32(c.images[c.index].image), c.ready, nil
}

func (c *swapchain) release() error {
	c.acquired, c.ready = false, false
	return checkGL("xrReleaseSwapchainImage", C.xrReleaseSwapchainImage(c.handle, &releaseInfo))
}
