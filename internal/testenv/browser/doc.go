// Package browser drives a real Chromium as a person would: by what the page
// says, with the mouse and the keyboard.
package browser
