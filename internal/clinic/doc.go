// Package clinic is what an operator can do: one function for each job, taking
// an options struct and returning a result that prints as JSON or as text.
package clinic
