// Package changes lists what a restore changes, by comparing two copies of the records in the present format.
package changes
