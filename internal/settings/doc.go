// Package settings reads and writes settings.toml, which describes a PC's
// equipment. What is set for a patient is in their record, and never here.
//
// The file has one key to a line and no tables, so a change can keep the rest
// of it as it was, and a slip in typing can be named by its line.
package settings
