// Package shopper fills a market with people who do their shopping, and with
// the cashiers who serve them. The whole of a shopper's life is in states.go.
//
// A Shop takes Orders in each step and answers with a Show. The patient is one
// more body on the floor, whom the caller moves through Shop.Patient.
package shopper
