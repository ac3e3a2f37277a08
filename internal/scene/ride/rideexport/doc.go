// Package rideexport writes rides for research: tidy CSV, BIDS and GPX.
package rideexport
