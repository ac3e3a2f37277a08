package random

import "testing"

func TestTheNumbersNeverChange(t *testing.T) {
	var s SplitMix
	for _, published := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got, want := s.Float(), float64(published>>11)/(1<<53); got != want {
			t.Errorf("SplitMix gave %v, want %v", got, want)
		}
	}
	if got := Hash(0).With("way/1").Pick("wall", 1<<30); got != 744103474 {
		t.Errorf("Hash gave %v", got)
	}
}
