// Package patientpages is the console's patients: their details, history and plans.
package patientpages
