// Package therapy is what every scene shares as treatment: the patient's settings, the operator's
// orders, the supervisor that keeps the patient safe, and the log that scores are made from.
//
// It is plain Go, with no clock or files.
package therapy
