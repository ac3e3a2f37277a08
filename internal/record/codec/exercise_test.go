package codec

import (
	"testing"

	"pedal/device/action"
	"pedal/internal/therapy"
)

func TestAMissingReadingStaysApartFromZero(t *testing.T) {
	want := therapy.Sample{Exercise: action.Exercise{Cadence: action.Read(0), Heart: action.Read(88.5)}}
	if got, err := AppendSamples(nil, EncodeSamples([]therapy.Sample{want, {}})); err != nil || got[0].Exercise != want.Exercise || got[1].Exercise.Heart.Known {
		t.Errorf("read back %+v, %v", got, err)
	}
}
