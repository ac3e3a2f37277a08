// Package bench times whole frames, posing and long runs, with simulated patients.
package bench
