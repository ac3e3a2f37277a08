// Package sketch gives tests towns to ride in: small ones drawn in metres, and
// the real ones that lie beside the project.
package sketch
