// Package director takes a patient through one ride: the checks before it, the guide's part in each
// phase, help, and the tasks after it. It is plain Go, with no clock or files.
package director
