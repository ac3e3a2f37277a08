// Package com calls Windows' COM objects without cgo. Elsewhere it is empty.
package com
