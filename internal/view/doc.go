// Package view turns snapshots of a scene into draw lists. It reads sim and
// therapy, and never changes them. Composing a frame allocates nothing.
package view
