// Package action holds the plain values that devices, the headset and the
// simulation share: what the rider does, whatever they do it with.
package action
