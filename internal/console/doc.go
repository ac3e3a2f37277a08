// Package console is the operator's web page: served on loopback by the program itself, from embedded
// files, to whoever holds the key made at start.
//
// It joins the plumbing in web to the areas of pages, each a package that turns requests into calls. Each
// scene brings its own live panel. Nothing here runs on the frame thread, and nothing there waits for it.
package console
