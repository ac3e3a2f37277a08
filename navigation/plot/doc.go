// Package plot draws a window of a grid from above, north up, with what a search
// did on it: visited cells, paths, markers and a few words. It imports grid and
// geom, and writes only to the writer that it is given.
package plot
