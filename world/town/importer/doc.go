// Package importer makes a town from a map. It holds all that Pedal knows about
// OpenStreetMap's tags, and the rules that turn real maps into streets that can
// be ridden and scored. The same map always gives the same town.
package importer
