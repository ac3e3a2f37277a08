package main

import (
	"github.com/spf13/pflag"

	"pedal/internal/profile"
)

func profileFlag(flags *pflag.FlagSet, file *string) {
	flags.StringVar(file, "profile", "", "write a trace of every frame, which Perfetto opens, to this JSON `file`")
}

// goProfiles are Go's own, which any command can write.
type goProfiles struct {
	cpu, trace string
	stop       func() error
}

func (p *goProfiles) profileFlags(flags *pflag.FlagSet) {
	flags.StringVar(&p.cpu, "pprof", "", "write a CPU profile, for 'go tool pprof', to this `file`")
	flags.StringVar(&p.trace, "go-trace", "", "write an execution trace, for 'go tool trace', to this `file`")
}

func (p *goProfiles) startProfiles() (err error) {
	if p.stop, err = profile.StartGo(p.cpu, p.trace); err != nil {
		return failure{err}
	}
	return nil
}

func (p *goProfiles) stopProfiles() error {
	if p.stop == nil {
		return nil
	}
	if err := p.stop(); err != nil {
		return failure{err}
	}
	return nil
}
