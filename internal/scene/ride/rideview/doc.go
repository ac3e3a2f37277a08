// Package rideview draws a ride: the bicycle, the guide, cars, and the operator's notes.
package rideview
