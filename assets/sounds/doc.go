// Package sounds makes every sound but speech, from sines and noise, the same
// at each run. It is plain Go.
package sounds
