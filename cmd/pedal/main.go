package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"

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

	cobra.MousetrapHelpText = "" // or a double click would be turned away
	var g globals
	command, err := newRoot(&g).ExecuteContextC(ctx)
	if g.store != nil {
		g.store.Close()
	}
	err = cmp.Or(err, g.stopProfiles())
	if err == nil {
		return 0
	}
	if errors.As(err, new(failure)) {
		fmt.Fprintln(os.Stderr, "pedal:", err)
		if mousetrap.StartedByExplorer() { // its window would close before anyone could read it
			fmt.Fprintln(os.Stderr, "Press Enter to close this window.")
			_, _ = fmt.Scanln()
		}
		return 1
	}
	fmt.Fprintf(os.Stderr, "pedal: %v (see '%s --help')\n", err, command.CommandPath())
	return 2
}
