// Package app is the frame loop. It owns the frame thread, on which it joins a
// display and devices that last to sessions that come and go. One frame is in
// frame.go.
package app
