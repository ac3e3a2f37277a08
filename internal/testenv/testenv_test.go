package testenv

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// spy records how a helper ends a test.
type spy struct {
	testing.TB
	outcome string
}

func (s *spy) end(outcome string) {
	s.outcome = outcome
	runtime.Goexit()
}

func (s *spy) Fatal(args ...any)                { s.end("fail: " + fmt.Sprint(args...)) }
func (s *spy) Skip(args ...any)                 { s.end("skip: " + fmt.Sprint(args...)) }
func (s *spy) Skipf(format string, args ...any) { s.end("skip: " + fmt.Sprintf(format, args...)) }

func outcomeOf(t *testing.T, test func(testing.TB)) string {
	s, ended := &spy{t, "pass"}, make(chan struct{})
	go func() {
		defer close(ended)
		test(s)
	}()
	<-ended
	return s.outcome
}

func TestOnlyDataAndLongFormsSkipInCI(t *testing.T) {
	t.Setenv("PEDAL_LONG", "")
	for _, c := range []struct {
		test          func(testing.TB)
		usually, inCI string
	}{
		{func(t testing.TB) { Needs(t, os.Args[0]) }, "pass", "pass"},
		{func(t testing.TB) { Needs(t, os.Args[0], "absent") }, "skip: needs absent", "fail: needs absent"},
		{func(t testing.TB) { NodeModule(t, "absent") }, "skip: needs absent", "fail: needs absent"},
		{func(t testing.TB) { Data(t, "absent") }, "skip: needs ../shared", "skip: needs ../shared"},
		{LongOnly, "skip: takes long", "skip: takes long"},
	} {
		for setting, want := range map[string]string{"": c.usually, "1": c.inCI} {
			t.Setenv("PEDAL_NEED_RIG", setting)
			if got := outcomeOf(t, c.test); !strings.HasPrefix(got, want) {
				t.Errorf("with PEDAL_NEED_RIG=%s: got %q, want %q", setting, got, want)
			}
		}
	}
}

func TestWaitsFailAtTheTimeoutAndNoSooner(t *testing.T) {
	for delay, want := range map[time.Duration]string{Timeout - time.Second: "pass", Timeout + time.Second: "fail: never came"} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), delay)
			defer cancel()
			if got := outcomeOf(t, func(t testing.TB) { Wait(t, "came", func() { <-ctx.Done() }) }); got != want {
				t.Errorf("a wait of %v: %s", delay, got)
			}
			start := time.Now()
			if got := outcomeOf(t, func(t testing.TB) { Eventually(t, "came", func() bool { return time.Since(start) > delay }) }); got != want {
				t.Errorf("polling for %v: %s", delay, got)
			}
		})
	}
}
