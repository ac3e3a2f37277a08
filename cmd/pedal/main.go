// Pedal teaches the way home on a stationary bike in virtual reality.
//
// This folder turns flags into calls to package clinic, a file per command.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"pedal/internal/display"
)

func main() {
	status := 0
	display.Main(func() { status = run() })
	os.Exit(status)
}

// run returns the exit status: 0 done, 1 failed, 2 wrong usage.
func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first interrupt ends the work tidily; a second ends the process.
	context.AfterFunc(ctx, stop)

	command, err := newRoot(&globals{}).ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if errors.As(err, new(failure)) {
		fmt.Fprintln(os.Stderr, "pedal:", err)
		return 1
	}
	fmt.Fprintf(os.Stderr, "pedal: %v (see '%s --help')\n", err, command.CommandPath())
	return 2
}
