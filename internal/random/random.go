// Package random gives numbers that look random but never change with the
// version of Go: patients learn the buildings and people that they decide.
package random

const golden, mixer = 0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9

func fraction(bits uint64) float64 { return float64(bits>>11) / (1 << 53) }

// SplitMix is the SplitMix64 generator. Its value is its seed.
type SplitMix uint64

// Float is the next number, in [0, 1).
func (s *SplitMix) Float() float64 {
	*s += golden
	n := uint64(*s)
	n = (n ^ n>>30) * mixer
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return fraction(n ^ n>>31)
}

func (s *SplitMix) Between(low, high float64) float64 { return low + (high-low)*s.Float() }
func (s *SplitMix) Chance(share float64) bool         { return s.Float() < share }
func (s *SplitMix) Pick(count int) int                { return int(s.Float() * float64(count)) }

// Hash gives each question its own fixed answer, whatever else has been asked.
type Hash uint64

// With mixes in a text.
func (h Hash) With(text string) Hash {
	for i := range len(text) {
		h = (h ^ Hash(text[i]) + golden) * mixer
		h ^= h >> 29
	}
	return h
}

// Float is the answer in [0, 1), and Pick the answer in [0, count).
func (h Hash) Float(question string) float64       { return fraction(uint64(h.With(question))) }
func (h Hash) Pick(question string, count int) int { return int(h.Float(question) * float64(count)) }
