// Package ridesound is the sound of a ride: the guide, the bicycle, cars, people and the town.
package ridesound
