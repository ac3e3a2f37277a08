package radio

import (
	"testing"

	"tinygo.org/x/bluetooth"
)

func TestServiceIsKnownByHalfItsUUID(t *testing.T) {
	asOnWindows, _ := bluetooth.ParseUUID("00001826-0000-1000-a0f7-13c000000000")
	offered := []bluetooth.UUID{bluetooth.ServiceUUIDBattery, asOnWindows}
	if !advertises(offered, bluetooth.ServiceUUIDFitnessMachine) || advertises(offered, bluetooth.ServiceUUIDHeartRate) {
		t.Errorf("%v is a fitness machine, and no strap", offered)
	}
}
