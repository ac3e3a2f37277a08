// Package shoppicture takes pictures and strips of the supermarket.
package shoppicture
