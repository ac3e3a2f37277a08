// Package words writes numbers, dates and tables for people to read.
package words
