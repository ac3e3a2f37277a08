// Package xr drives a headset through OpenXR 1.0 and OpenGL.
//
// It hands over views, textures and actions; no C type leaves it. It outlives
// sessions: when one is lost it reports HeadsetAway, and builds another as soon
// as the headset is back. The Khronos loader is opened at run time.
package xr
