package clinic

import (
	"context"
	"fmt"
	"io"
	"sync"
	"text/tabwriter"
	"time"

	"pedal/device/bike"
	"pedal/device/ble"
	"pedal/internal/settings"
)

// BikeList is what could be ridden or worn.
type BikeList struct {
	Devices  []FoundDevice `json:"devices"`
	Warnings []string      `json:"warnings"`
}

// FoundDevice is a serial port, or something within Bluetooth's reach.
type FoundDevice struct {
	Name   string `json:"name"` // as --bike and --heart take it
	Link   string `json:"link"` // serial or bluetooth
	Bike   bool   `json:"bike"`
	Heart  bool   `json:"heart"`
	Detail string `json:"detail"`
}

// ListBikes listens to the serial ports and to Bluetooth for a few seconds.
func ListBikes(ctx context.Context, data string, with EquipmentOptions) (BikeList, error) {
	with, err := with.settled(data)
	if err != nil {
		return BikeList{}, err
	}
	serial := with.settings.Serial()
	if _, wireless := settings.Bluetooth(serial.Port); wireless || !hasBike(with.settings) {
		serial.Port = bike.Auto
	}
	var ports []bike.Found
	var listening sync.WaitGroup
	listening.Go(func() { ports = bike.List(ctx, serial) })
	nearby, err := ble.List(ctx, radioCommand())
	listening.Wait()

	list := BikeList{Devices: []FoundDevice{}, Warnings: []string{}}
	if err != nil {
		list.Warnings = append(list.Warnings, err.Error())
	}
	for _, port := range ports {
		found := FoundDevice{Name: port.Port, Link: "serial", Bike: port.Bike, Detail: "no bike is talking on it"}
		if port.Bike {
			found.Detail = "a bike"
		} else if port.Err != nil {
			found.Detail = port.Err.Error()
		}
		list.Devices = append(list.Devices, found)
	}
	for _, device := range nearby {
		found := FoundDevice{Name: "ble:" + device.String(), Link: "bluetooth", Bike: device.Bike, Heart: device.Strap, Detail: "a heart rate strap, at "}
		if device.Bike {
			found.Detail = "a bike, at "
		}
		found.Detail += device.Address
		list.Devices = append(list.Devices, found)
	}
	return list, nil
}

func (l BikeList) WriteText(w io.Writer) {
	if len(l.Devices) == 0 {
		fmt.Fprintln(w, "No bike was found. Plug in its USB cable, or pedal to wake a Bluetooth one.")
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, device := range l.Devices {
		fmt.Fprintf(table, "%s\t%s\n", device.Name, device.Detail)
	}
	table.Flush()
	for _, warning := range l.Warnings {
		fmt.Fprintln(w, warning)
	}
}

// openBike opens the sensors alone. With no bike in the settings it looks for one,
// unless only a strap was asked for.
func openBike(ctx context.Context, data string, with EquipmentOptions) (*sensors, error) {
	with, err := with.settled(data)
	if err != nil {
		return nil, err
	}
	if !hasBike(with.settings) && with.Heart == "" {
		with.settings.Bike = bike.Auto
	}
	return openSensors(ctx, with)
}

// Watched is the bike's state at a moment since watching began.
type Watched struct {
	Time float64 `json:"t_s"`
	BikeState
}

// WatchBike tells what the bike says twenty times a second, until ctx ends,
// tell fails, or some seconds pass; 0 is no limit.
func WatchBike(ctx context.Context, data string, with EquipmentOptions, seconds float64, tell func(Watched) error) error {
	s, err := openBike(ctx, data, with)
	if err != nil {
		return err
	}
	defer s.closeSensors()
	began := time.Now()
	every(ctx, time.Second/20, seconds, func() bool {
		err = tell(Watched{thousandths(time.Since(began).Seconds()), s.bikeState()})
		return err == nil
	})
	return err
}

// every calls step at a steady rate until it returns false, ctx ends, or some
// seconds pass; 0 is no limit.
func every(ctx context.Context, period time.Duration, seconds float64, step func() bool) {
	ticker, began := time.NewTicker(period), time.Now()
	defer ticker.Stop()
	for step() && (seconds == 0 || time.Since(began).Seconds() < seconds) {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

// SettingsShown is a data folder's settings.
type SettingsShown struct {
	File string `json:"file"`
	settings.Settings
}

// SettingChange sets one setting, as a person would type it.
type SettingChange struct{ Name, Value string }

// ChangeSettings makes all the changes or none. With none it still writes the
// file if it is missing, so that there is one to edit.
func ChangeSettings(data string, changes ...SettingChange) (SettingsShown, error) {
	file, err := openSettings(data)
	if err != nil {
		return SettingsShown{}, err
	}
	for _, change := range changes {
		if err := file.Set(change.Name, change.Value); err != nil {
			return SettingsShown{}, err
		}
	}
	if len(changes) > 0 || !file.Exists {
		err = file.Save()
	}
	return SettingsShown{file.Path, file.Settings}, err
}

func (s SettingsShown) WriteText(w io.Writer) {
	fmt.Fprintln(w, "#", s.File)
	s.WriteValues(w)
}
