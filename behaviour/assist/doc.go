// Package assist helps a rider or walker who steers badly to miss what is in
// their way. An Assistant decides whether to act, and how little; an Adviser,
// learned or geometric, says which way.
//
// It knows what is solid, and nothing of routes. Once made, an Assistant
// allocates nothing.
package assist
