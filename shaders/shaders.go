package shaders

import (
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

//go:embed *.glsl *.vert *.frag
var files embed.FS

// Source is one stage, ready to compile.
type Source struct {
	Text  string
	files []string // by the numbers that its #line directives use
}

// Load reads a stage and all that it includes, each piece once, and defines
// the given names ahead of them.
func Load(name string, defines ...string) (Source, error) {
	var text strings.Builder
	text.WriteString("#version 450 core\n")
	for _, define := range defines {
		fmt.Fprintf(&text, "#define %s\n", define)
	}
	var source Source
	err := source.include(&text, name)
	source.Text = text.String()
	return source, err
}

func (s *Source) include(text *strings.Builder, name string) error {
	if slices.Contains(s.files, name) {
		return nil
	}
	content, err := files.ReadFile(name)
	if err != nil {
		return err
	}
	// Some drivers drop the file's number from their messages, so the line's
	// number carries it.
	first := len(s.files)*linesPerFile + 1
	s.files = append(s.files, name)
	fmt.Fprintf(text, "#line %d\n", first)
	for i, line := range strings.Split(string(content), "\n") {
		piece, found := strings.CutPrefix(line, "#include ")
		if !found {
			// Some drivers refuse anything but ASCII, even in a comment.
			code, _, _ := strings.Cut(line, "//")
			text.WriteString(code + "\n")
			continue
		}
		if err := s.include(text, strings.Trim(piece, "\" \r")); err != nil {
			return err
		}
		fmt.Fprintf(text, "#line %d\n", first+i+1)
	}
	return nil
}

const linesPerFile = 10000

// position matches Mesa's and AMD's "0:12" and NVIDIA's "0(12)".
var position = regexp.MustCompile(`\b0:(\d+)|\b0\((\d+)\)`)

// Explain rewrites the positions in a compiler's log as file:line.
func (s Source) Explain(log string) string {
	return position.ReplaceAllStringFunc(log, func(match string) string {
		line, _ := strconv.Atoi(strings.Trim(match[1:], ":()"))
		if line/linesPerFile >= len(s.files) {
			return match
		}
		return fmt.Sprintf("%s:%d", s.files[line/linesPerFile], line%linesPerFile)
	})
}
