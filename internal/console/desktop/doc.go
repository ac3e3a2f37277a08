// Package desktop starts other programs for the console: the user's browser, and pedal itself for heavy work.
package desktop
