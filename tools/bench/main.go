//go:build linux

// Bench runs every benchmark, and prints the tables of the performance page or
// rewrites them in place. It runs from the project's top folder, by `make bench`.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"pedal/internal/safefile"
	"pedal/internal/tilecache"
)

const page = "docs/developers/performance.md"

// sections are in the order of the page. Each stands between two marks there.
var sections = []struct {
	name    string
	measure func(*runner, io.Writer)
}{
	{"machine", (*runner).machine},
	{"everything", (*runner).everything},
	{"release", (*runner).againstRelease},
	{"zones", (*runner).zones},
	{"crowds", (*runner).crowds},
	{"gpu", (*runner).gpu},
	{"shaders", (*runner).shaders},
	{"estimate", (*runner).estimate},
	{"photographs", (*runner).photographs},
	{"hills", (*runner).hills},
	{"governor", (*runner).governor},
	{"start", (*runner).start},
	{"patient", (*runner).patientsStart},
	{"parts", (*runner).parts},
}

// runner is the program under test, and the files that it is given.
type runner struct {
	program, maps, scratch string
	release                string  // an earlier program, or none
	old                    *runner // see earlier
	frames                 int
	results                map[string][]byte // by command line, since tables share runs
	standIns               []string          // the environment of a console's headset and sound card
	costs                  []shaderCost
}

func main() {
	b := &runner{results: map[string][]byte{}}
	flag.StringVar(&b.program, "pedal", "build/pedal", "the program")
	flag.StringVar(&b.release, "release", "", "an earlier release's program, to compare with")
	flag.StringVar(&b.maps, "data", "../shared/data", "the folder of real maps")
	flag.IntVar(&b.frames, "frames", 10_000, "for each scene with everything on")
	write := flag.Bool("write", false, "also rewrite the tables in "+page)
	only := flag.String("only", "", "the names of some tables, parted by commas")
	flag.Parse()
	log.SetFlags(0)
	if err := b.run(*only, *write); err != nil {
		log.Fatal("bench: ", err)
	}
}

// fault ends the run, from however deep in a table.
type fault struct{ error }

func check(err error) {
	if err != nil {
		panic(fault{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func (b *runner) run(only string, write bool) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			f, ours := cause.(fault)
			err = f.error
			if !ours {
				panic(cause)
			}
		}
	}()
	if _, err := os.Stat(b.maps); err != nil {
		return fmt.Errorf("%s is absent: give -data a folder with the maps that %s names", b.maps, page)
	}
	b.scratch = must(os.MkdirTemp("", "pedal-bench"))
	defer os.RemoveAll(b.scratch)
	for _, section := range sections {
		if only != "" && !slices.Contains(strings.Split(only, ","), section.name) {
			continue
		}
		var table strings.Builder
		began := time.Now()
		section.measure(b, &table)
		fmt.Printf("## %s (%.0f s)\n\n%s\n", section.name, time.Since(began).Seconds(), &table)
		if write && table.Len() > 0 {
			text := must(replaced(must(os.ReadFile(page)), section.name, table.String()))
			check(safefile.Write(page, func(w io.Writer) error { _, err := w.Write(text); return err }))
			check(os.Chmod(page, 0o644))
		}
	}
	return nil
}

// replaced is a page with one of its tables renewed.
func replaced(text []byte, name, table string) ([]byte, error) {
	opening, closing := "<!-- bench: "+name+" -->\n", "<!-- end -->"
	marked := regexp.MustCompile("(?s)" + opening + ".*?" + closing)
	if !marked.Match(text) {
		return nil, fmt.Errorf("%s has no place for the table %q: put back its two marks", page, name)
	}
	return marked.ReplaceAllLiteral(text, []byte(opening+table+"\n"+closing)), nil
}

// The drivers that a command may run on, as lines of its environment.
const (
	drawingNothing = "GALLIUM_NOOP=1"
	rasterising    = "GALLIUM_NOOP=0"
)

func (b *runner) command(driver string, args ...string) *exec.Cmd {
	command := exec.Command(b.program, append(args, "--json", "--data", b.data())...)
	command.Env = append(os.Environ(), tilecache.Variable+"=off")
	command.Env = append(command.Env, strings.Split(driver, "\n")...)
	return command
}

// caching is drawingNothing with a cache of scenery, which is empty at the first use of its name.
func (b *runner) caching(name string) string {
	return drawingNothing + "\n" + tilecache.Variable + "=" + b.cacheOf(name)
}

func (b *runner) cacheOf(name string) string { return filepath.Join(b.scratch, "cache of "+name) }

func (b *runner) data() string { return filepath.Join(b.scratch, "data") }

// pedal runs a command, unless it has been run already, and reads its result.
func pedal[R any](b *runner, driver string, args ...string) (result R) {
	line := driver + " pedal " + strings.Join(args, " ")
	if b.results[line] == nil {
		b.results[line] = b.output(driver, args...)
	}
	check(json.Unmarshal(b.results[line], &result))
	return result
}

func (b *runner) output(driver string, args ...string) []byte {
	var complaints bytes.Buffer
	command := b.command(driver, args...)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		check(fmt.Errorf("%s: %w\n%s", command, err, &complaints))
	}
	return output
}

// A realTown is a name and a map.
type realTown struct{ name, file string }

var (
	homeArea  = realTown{"East Dulwich", "uk-london-east-dulwich.osm.gz"}
	densest   = realTown{"Clerkenwell", "uk-london-clerkenwell.osm.pbf"}
	wholeTown = realTown{"Cesena", "it-cesena.osm.pbf"}
)

func (b *runner) mapOf(t realTown) string { return filepath.Join(b.maps, "osm", t.file) }

// town imports a map, and returns its file.
func (b *runner) town(t realTown) string {
	file := filepath.Join(b.scratch, t.name+".town")
	pedal[struct{}](b, drawingNothing, "town", "import", b.mapOf(t), "-o", file)
	return file
}

func heading(w io.Writer, columns ...string) {
	fmt.Fprintf(w, "| %s |\n| --- |%s\n", strings.Join(columns, " | "), strings.Repeat(" ---: |", len(columns)-1))
}

func row(w io.Writer, cells ...string) { fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | ")) }

// grouped writes a count with commas.
func grouped(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
