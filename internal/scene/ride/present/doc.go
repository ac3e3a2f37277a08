// Package present gives a ride, or its replay, a picture and a sound.
package present
