// Package shopview draws the supermarket, from the patient's eyes or through a camera.
package shopview
