// Package market is a supermarket's floor: the layout file that a person
// edits, and the shelves, stock, counters and ways that derive from it.
//
// Parse and Generate give a Layout. Build checks one and gives a Market, which
// never changes afterwards; what is on its shelves just now is a Stock.
package market
