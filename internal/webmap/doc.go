// Package webmap is a scene seen from above, in the form that the console's map draws.
package webmap
