package testenv

import (
	"context"
	"os/exec"
	"testing"
	"time"
)

// Timeout is the longest that a test waits for one thing. It allows for a very busy machine.
const Timeout = 4 * time.Minute

// ProcessTimeout is the longest that a program started by a test may run.
func ProcessTimeout() time.Duration { return time.Duration(Runs(10, 60)) * time.Minute }

// Poll calls done, with a pause between calls, until it returns true. Poll
// returns false if Timeout passes first.
func Poll(pause time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(Timeout); !done(); time.Sleep(pause) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// Eventually polls done. At Timeout the test fails with "never " and what.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	if !Poll(80*time.Millisecond, done) {
		t.Fatal("never " + what)
	}
}

// Wait runs a call that blocks, such as a receive from a channel, on another
// goroutine. At Timeout the test fails with "never " and what.
func Wait(t testing.TB, what string, block func()) {
	t.Helper()
	returned := make(chan struct{})
	go func() {
		defer close(returned)
		block()
	}()
	select {
	case <-returned:
	case <-time.After(Timeout):
		t.Fatal("never " + what)
	}
}

// Command is exec.Command with a deadline, which also bounds any wait for the
// program's output. The program is killed when the test ends, or at
// ProcessTimeout, which fails the test.
func Command(t testing.TB, program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), ProcessTimeout())
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, program, args...)
	command.WaitDelay = time.Minute // its children may hold its output open
	command.Cancel = func() error {
		if ctx.Err() == context.DeadlineExceeded {
			t.Errorf("%q was still running after %v", command.Args, ProcessTimeout())
		}
		return command.Process.Kill()
	}
	return command
}
