// Package pictures draws still pictures and strips of towns, the supermarket and people, with no
// session.
package pictures
