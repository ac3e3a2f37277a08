// Package scoring measures a ride, or a walk outdoors, against its route. A score depends only on the
// route, the streets, the track and the events, so an old ride can always be scored again.
package scoring
