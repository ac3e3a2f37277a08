// Package props generates the trees and street furniture of a town.
//
// Each stands on the origin, in metres, with its front towards -Z. They are
// made once, and stamped into the scenery wherever they stand.
package props
