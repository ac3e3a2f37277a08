// Package library keeps a data folder's towns and supermarket layouts, each as a file that is known by
// its name.
package library
