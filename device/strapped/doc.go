// Package strapped steers by a headset's controller that is strapped to the
// handlebar of a bike with no sensor there. It may lie at any angle.
package strapped
