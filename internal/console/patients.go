package console

import (
	"net/http"

	"pedal/internal/clinic"
)

func (c *Console) patientRoutes() {
	c.handle("GET /patients", shows("Patients", "patients", c.patientsPage))
	c.handle("POST /patients", c.accepts(c.addPatient))
}

func (c *Console) patientsPage(*http.Request) (page[clinic.PatientList], error) {
	list, err := clinic.ListPatients(clinic.ListOptions{Data: c.data})
	return page[clinic.PatientList]{"Patients", list}, err
}

func (c *Console) addPatient(f *form) (done, error) {
	added, err := clinic.AddPatient(clinic.PatientChange{
		PatientOptions: clinic.PatientOptions{Data: c.data, Code: f.text("code")}, Name: new(f.text("name")),
	})
	return done{Say: "Added " + added.Code + "."}, err
}
