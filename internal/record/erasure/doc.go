// Package erasure makes a copy of the records, of any format, obey the ledger: it takes out the patients
// who were erased and the consents that were withdrawn. It also finds the copies that are in reach.
package erasure
