// Package equipment opens what a patient sees, hears, pedals and wears, and calibrates the bike. The
// equipment outlives any one session.
package equipment
