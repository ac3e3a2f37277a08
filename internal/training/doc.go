// Package training records demonstrations of steering, trains the steering assistant on them, and
// evaluates it.
package training
