// Package photo reads people's own JPEG and PNG pictures: the right way up,
// small enough to draw, and with nothing left of where or when they were taken.
package photo
