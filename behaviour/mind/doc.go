// Package mind is the one hierarchical state machine that every character
// runs on. A Chart is shared by all of a kind; each keeps only a Mind.
package mind
