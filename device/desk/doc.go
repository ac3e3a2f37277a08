// Package desk turns the keyboard, mouse and gamepad into actions.
//
// It knows no windowing library: the thread that pumps events reports to a
// Desk, and the frame thread polls it. Neither ever waits for the other.
package desk
