// Package skeleton raises a roof of even pitch over any outline, by the
// straight skeleton: the eaves move inwards as they rise, until they meet.
package skeleton
