// Package shoppages is the console's supermarket: visits, ladders and the editor of layouts.
package shoppages
