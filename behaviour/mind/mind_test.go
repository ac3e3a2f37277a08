package mind

import (
	"strings"
	"testing"
)

type state uint8

const (
	out state = iota + 1
	walking
	sitting
	home
)

type actor struct {
	diary []string
	tired bool
}

func notes(entry string) func(*actor) {
	return func(a *actor) { a.diary = append(a.diary, entry) }
}

var chart = Chart[state, *actor]{
	out: {Enter: notes("+out"), Exit: notes("-out"), Step: func(a *actor) state {
		if a.tired {
			return home
		}
		return 0
	}},
	walking: {In: out, Enter: notes("+walk"), Exit: notes("-walk"), Step: func(*actor) state { return sitting }},
	sitting: {In: out, Enter: notes("+sit"), Exit: notes("-sit"), Step: func(*actor) state { return sitting }},
	home:    {Enter: notes("+home")},
}

func TestOnlyUnsharedStatesAreLeftAndTheOuterOneOverrules(t *testing.T) {
	var m Mind[state]
	a := &actor{}
	chart.Go(&m, a, walking)
	chart.Step(&m, a, 1)
	chart.Step(&m, a, 1)
	a.tired = true
	chart.Step(&m, a, 1)
	chart.Step(&m, a, 0.5)

	want := "+out +walk -walk +sit -sit +sit -sit -out +home"
	if got := strings.Join(a.diary, " "); got != want || m != (Mind[state]{home, 0.5}) {
		t.Fatalf("got %q in %+v, want %q", got, m, want)
	}
}
