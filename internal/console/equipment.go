package console

import (
	"context"
	"net/http"
	"slices"
	"time"

	"pedal/device/latest"
	"pedal/internal/doctor"
	"pedal/internal/equipment"
	"pedal/internal/patients"
	"pedal/internal/record"
	"pedal/internal/settings"
)

func (c *Console) equipmentRoutes() {
	c.handle("GET /equipment", shows("Equipment", "equipment", c.equipmentPage))
	c.handle("POST /equipment/check", c.accepts(c.checkEquipment))
	c.handle("POST /equipment/reopen", c.accepts(c.reopenEquipment))
	c.handle("POST /equipment/search", c.accepts(c.searchForBikes))
	c.handle("POST /equipment/settings", c.accepts(c.changeSettings))
	c.calibrationRoutes()
}

// findings are what the last check and the last search found.
type findings struct {
	checkup latest.Value[checkup]
	devices latest.Value[[]equipment.FoundDevice]
}

type checkup struct {
	doctor.Checkup
	At time.Time
}

type equipmentView struct {
	settings.Settings
	Shown    string // the settings' version
	Checkup  checkup
	Devices  []equipment.FoundDevice
	Patients []record.Listed
}

func (c *Console) equipmentPage(*http.Request) (page[equipmentView], error) {
	shown, err := equipment.ChangeSettings(c.data)
	if err != nil {
		return page[equipmentView]{}, err
	}
	list, err := patients.List(c.store, "")
	return page[equipmentView]{"Equipment", equipmentView{shown.Settings, version(shown), c.found.checkup.Get(), c.found.devices.Get(), list.Patients}}, err
}

// aside does a job with the equipment closed, and then opens it afresh.
func (c *Console) aside(f *form, doing, progress string, work func(context.Context, equipment.Options) (done, error)) (done, error) {
	return c.startJob(f, progress, func(ctx context.Context, _ func(string)) (reply done, _ error) {
		err := c.station.WithEquipmentClosed(doing, func(with equipment.Options) (err error) {
			reply, err = work(ctx, with)
			return err
		})
		return reply, err
	})
}

func (c *Console) checkEquipment(f *form) (done, error) {
	return c.aside(f, "a check of the equipment", "Checking, which can take half a minute…", func(ctx context.Context, with equipment.Options) (reply done, err error) {
		check := func(support string) error {
			found, err := runChild[doctor.Checkup](ctx, c, nil, "doctor", "--bike="+with.Bike, "--heart="+with.Heart, "--support="+support)
			if err == nil {
				c.found.checkup.Set(checkup{found, time.Now()})
			}
			return err
		}
		if !f.ticked("support") {
			return done{}, check("")
		}
		file, err := c.offer("pedal-support.txt", check)
		return done{File: file, Say: "The support file is in your downloads. It holds no patient data.", Stay: true}, err
	})
}

func (c *Console) reopenEquipment(f *form) (done, error) {
	return c.aside(f, "a search for the equipment", "Looking for the headset and the bike…", func(context.Context, equipment.Options) (done, error) {
		return done{Stay: true}, nil
	})
}

func (c *Console) searchForBikes(f *form) (done, error) {
	return c.aside(f, "a search for bikes", "Listening on USB and Bluetooth…", func(ctx context.Context, with equipment.Options) (done, error) {
		list, err := equipment.ListBikes(ctx, c.data, with)
		c.found.devices.Set(list.Devices)
		if !slices.ContainsFunc(list.Devices, func(d equipment.FoundDevice) bool { return d.Bike || d.Heart }) {
			return done{Say: "Nothing was found. Plug in the bike's cable, or pedal to wake a Bluetooth one.", Stay: true}, err
		}
		return done{Say: "What was found is now in the lists of bikes and straps."}, err
	})
}

var editedSettings = []string{"display", "refresh_hz", "resolution", "volume", "bike", "steering", "heart", "bike_format", "baud", "crank_m"}

func (c *Console) changeSettings(f *form) (done, error) {
	var changes []equipment.SettingChange
	var blames []string
	for _, name := range editedSettings {
		if f.values.Has(name) {
			changes, blames = append(changes, equipment.SettingChange{Name: name, Value: f.text(name)}), append(blames, name, name)
		}
	}
	return c.aside(f, "a change of settings", "Opening the equipment again…", func(context.Context, equipment.Options) (done, error) {
		err := c.ifUnchanged(f, func() (string, error) {
			shown, err := equipment.ChangeSettings(c.data)
			return version(shown), err
		}, func() error {
			_, err := equipment.ChangeSettings(c.data, changes...)
			return err
		})
		return done{Say: "The settings are saved, and in use."}, blame(err, blames...)
	})
}
