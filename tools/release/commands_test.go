package release

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Parts of a command's help.
var (
	childLine   = regexp.MustCompile(`(?m)^  ([a-z]\S*) +[A-Z]`)
	aliasesLine = regexp.MustCompile(`Aliases:\n  (.*)`)
	flagLine    = regexp.MustCompile(`(?m)^  (?:(-\w),|   ) (--\S+)( \S+)?  .*?(?:\(default ([^:].*)\))?$`)
)

var choices = regexp.MustCompile(`one of \[(.*)\]`)

// flagTypes finds what a flag takes from how it refuses a wrong value, since help shows only a placeholder. A flag
// with choices has a type for each, so that it may gain more.
func flagTypes(p *pedal, command []string, flag string) []string {
	output, err := p.command(slices.Concat(command, []string{flag + "=?", "--help"})...).CombinedOutput()
	refusal := string(output)
	switch {
	case err == nil:
		return []string{"text"}
	case choices.MatchString(refusal):
		return strings.Split("word "+strings.ReplaceAll(choices.FindStringSubmatch(refusal)[1], " ", ",word "), ",")
	case strings.Contains(refusal, "ParseUint"), strings.Contains(refusal, "whole number, 0 or more"):
		return []string{"unsigned integer"}
	case strings.Contains(refusal, "ParseInt"), strings.Contains(refusal, "Atoi"), strings.Contains(refusal, "whole number"):
		return []string{"integer"}
	case strings.Contains(refusal, "ParseFloat"), strings.Contains(refusal, "a number"):
		return []string{"number"}
	case strings.Contains(refusal, "a size"):
		return []string{"size"}
	}
	return []string{"unknown"}
}

// addCommand adds a command, its flags, and every command below it.
func (f facts) addCommand(p *pedal, command ...string) {
	name := strings.Join(append([]string{"pedal"}, command...), " ")
	_, help, _ := strings.Cut(string(p.output(p.command(slices.Concat(command, []string{"--help"})...))), "Usage:")
	help, inherited, _ := strings.Cut(help, "Global Flags:")
	f.add("%s", name)
	if aliases := aliasesLine.FindStringSubmatch(help); aliases != nil {
		for alias := range strings.SplitSeq(aliases[1], ", ") {
			f.add("%s is also called %s", name, alias)
		}
	}
	for _, flag := range flagLine.FindAllStringSubmatch(inherited, -1) {
		f.add("%s inherits %s", name, flag[2])
	}
	for _, flag := range flagLine.FindAllStringSubmatch(help, -1) {
		short, long, placeholder, usual := flag[1], flag[2], flag[3], flag[4]
		if long == "--help" {
			continue
		}
		if short != "" {
			f.add("%s %s is also %s", name, long, short)
		}
		kinds := []string{"switch"}
		if placeholder != "" {
			kinds = flagTypes(p, command, long)
		}
		for _, kind := range kinds {
			f.add("%s %s: %s, default %q", name, long, kind, strings.Trim(usual, `"`))
		}
	}
	for _, child := range childLine.FindAllStringSubmatch(help, -1) {
		if child[1] != "help" && child[1] != "pedal" { // the second begins a line of usage
			f.addCommand(p, slices.Concat(command, child[1:])...)
		}
	}
}

func TestCommandsAndFlagsAreKept(t *testing.T) {
	t.Parallel()
	found := facts{}
	found.addCommand(newPedal(t))
	found.hold(t, latest+"/commands.txt")
}
