// Package shopsound is the sound of the supermarket.
package shopsound
