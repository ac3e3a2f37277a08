// Package web is the plumbing that every page of the console shares: the guard on the key, forms and
// uploads, replies and refusals, background jobs, downloads and templates.
//
// It knows nothing of patients, towns or rides.
package web
