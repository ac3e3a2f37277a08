// Package latest passes the newest value of something between a device's
// goroutine and the frame thread, which never waits for it.
package latest
