package audio

import (
	"unsafe"

	"golang.org/x/sys/windows"

	"pedal/internal/audio/internal/com"
)

func quietenSystem() {}

// From mmdeviceapi.h.
var (
	enumeratorClass     = com.GUID("{BCDE0395-E52F-467C-8E3D-C4579291692E}")
	enumeratorInterface = com.GUID("{A95664D2-9614-4F35-A746-DE8DB63617E6}")

	getDefaultEndpoint = com.Method{Slot: 4, Name: "IMMDeviceEnumerator.GetDefaultAudioEndpoint"}
	getID              = com.Method{Slot: 5, Name: "IMMDevice.GetId"}
)

// defaultOutput is the ID of the output that oto plays on. With none, oto
// would play into nothing and report no error.
func defaultOutput() (id string, err error) {
	err = com.Do(func() error {
		enumerator, err := com.New(enumeratorClass, enumeratorInterface)
		if err != nil {
			return err
		}
		defer enumerator.Release()
		const render, console = 0, 0
		var device *com.Object
		if err := enumerator.Call(getDefaultEndpoint, render, console, uintptr(unsafe.Pointer(&device))); err != nil {
			return err
		}
		defer device.Release()
		var text *uint16
		if err := device.Call(getID, uintptr(unsafe.Pointer(&text))); err != nil {
			return err
		}
		defer windows.CoTaskMemFree(unsafe.Pointer(text))
		id = windows.UTF16PtrToString(text)
		return nil
	})
	return id, err
}
