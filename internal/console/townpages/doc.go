// Package townpages is the console's maps: the library of towns, one town's streets and landmarks, and drawing routes.
package townpages
