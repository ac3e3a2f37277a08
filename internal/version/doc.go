// Package version says which release and commit this program is.
package version
