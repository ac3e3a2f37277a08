// Package profile times frames. A Stopwatch splits each into named zones, Stats
// sums up a session's, and a Recorder writes them as traces that Perfetto opens.
// It holds nothing about a patient. What the frame thread calls allocates nothing.
package profile
