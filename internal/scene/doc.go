// Package scene lists the scenes. Each is one folder below this one, and one line of All.
package scene
