// Package jostle moves long bodies, such as a person behind a cart, through a
// market's aisles. Package avoid has only discs, and a disc that holds a cart
// is too wide to pass another.
//
// Three layers do it. Steer looks a few metres ahead for the clearest way.
// Step eases each body towards its wish, and lets the heavier of two that
// meet move the lighter aside, so a body that gains weight while it waits
// always gets through. Last, a guard undoes any move that would overlap.
package jostle
