// Package layouts is what an operator does with supermarket layouts: generating, checking, editing and
// keeping them.
package layouts
