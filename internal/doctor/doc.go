// Package doctor checks that a PC, its headset and its bike are ready for a patient, and says how to
// mend what is not.
package doctor
