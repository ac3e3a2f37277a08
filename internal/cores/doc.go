// Package cores shares the processor between the frame thread and all other work.
package cores
