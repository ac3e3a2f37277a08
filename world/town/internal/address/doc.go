// Package address compares addresses as people type them with addresses as maps
// hold them, in English, French, German, Italian and Spanish. It knows only text.
package address
