// Package equipmentpages is the console's equipment: settings, checks and the bike's calibration.
package equipmentpages
