package web

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"math"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// FormLimit is the most bytes of typed text in one request.
const FormLimit = 256 << 10

// Form is what a page sent. Its readers keep the first fault in Err.
type Form struct {
	*http.Request
	Values url.Values
	Files  map[string]Upload
	// Several has the files of each input whose name ends in [], together in a folder and under their own names.
	Several map[string][]Upload
	folder  string // of the uploads
	kept    bool   // a job has them
	saved   string // the version of what it edited, once that is saved
	Err     error
}

// Upload is a file that came with a form, saved where the console chose.
type Upload struct {
	Path string
	Name string // the letters, digits and dots of the name that it had
}

// Accepts makes a handler of a function that acts on a form of typed text.
func (s *Server) Accepts(act func(*Form) (Done, error)) Handler {
	return s.AcceptsFiles(0, act)
}

// AcceptsFiles also takes files, of limit bytes in all. They are removed when
// act returns, or when a job that it starts ends.
func (s *Server) AcceptsFiles(limit int64, act func(*Form) (Done, error)) Handler {
	return Answers(func(r *http.Request) (Done, error) {
		f := &Form{Request: r, Values: url.Values{}, Files: map[string]Upload{}, Several: map[string][]Upload{}}
		defer func() {
			if !f.kept {
				f.discard()
			}
		}()
		if r.ContentLength > limit+FormLimit {
			return Done{}, &http.MaxBytesError{Limit: cmp.Or(limit, FormLimit)}
		}
		r.Body = http.MaxBytesReader(nil, r.Body, limit+FormLimit)
		if err := f.read(s.Scratch); err != nil {
			return Done{}, err
		}
		reply, err := act(f)
		if reply.Job == "" {
			reply.Version = f.saved
		}
		return reply, err
	})
}

func (f *Form) read(scratch string) error {
	parts, err := f.MultipartReader()
	if errors.Is(err, http.ErrNotMultipart) {
		err = f.ParseForm()
		f.Values = f.PostForm
		return err
	}
	for typed := int64(0); err == nil; {
		var part *multipart.Part
		if part, err = parts.NextPart(); err == io.EOF {
			return nil
		} else if err != nil {
			break
		}
		if part.FileName() != "" {
			err = f.save(part, scratch)
			continue
		}
		var text []byte
		text, err = io.ReadAll(io.LimitReader(part, FormLimit+1))
		if typed += int64(len(text) + len(part.FormName()) + 1); typed > FormLimit {
			return &http.MaxBytesError{Limit: FormLimit}
		}
		f.Values.Add(part.FormName(), strings.ReplaceAll(string(text), "\r\n", "\n"))
	}
	return err
}

func (f *Form) save(part *multipart.Part, scratch string) (err error) {
	const mostFiles = 8
	if _, twice := f.Files[part.FormName()]; twice || len(f.Files) == mostFiles {
		return Refusef(part.FormName(), "choose one file at a time")
	}
	if f.folder == "" {
		if f.folder, err = os.MkdirTemp(scratch, "upload"); err != nil {
			return err
		}
	}
	name := PlainName(part.FileName())
	if strings.HasSuffix(part.FormName(), "[]") {
		return f.saveAmongSeveral(part, name)
	}
	file, err := os.CreateTemp(f.folder, "*"+filepath.Ext(name))
	if err != nil {
		return err
	}
	f.Files[part.FormName()] = Upload{file.Name(), name}
	_, err = io.Copy(file, part)
	return errors.Join(err, file.Close())
}

func (f *Form) saveAmongSeveral(part *multipart.Part, name string) error {
	const mostFiles = 100
	input, folder := part.FormName(), filepath.Join(f.folder, "several")
	if held, _ := os.ReadDir(folder); len(held) == mostFiles {
		return Refusef(input, "choose at most %d files, or put them in a zip file", mostFiles)
	} else if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	path := filepath.Join(folder, name)
	if _, err := os.Lstat(path); err == nil || !filepath.IsLocal(name) { // Windows keeps names such as NUL for devices
		return Refusef(input, "“%s” is there twice, or is a name that cannot be used: rename it", name)
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	f.Several[input] = append(f.Several[input], Upload{path, name})
	_, err = io.Copy(file, part)
	return errors.Join(err, file.Close())
}

// PlainName keeps what of a file's name cannot be taken for a path.
func PlainName(name string) string {
	const longest = 60
	kept := []rune(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .-_", r) {
			return r
		}
		return -1
	}, name[strings.LastIndexAny(name, `/\`)+1:]))
	return cmp.Or(strings.Trim(string(kept[max(len(kept)-longest, 0):]), " .-"), "file")
}

func (f *Form) discard() {
	if f.folder != "" {
		_ = os.RemoveAll(f.folder) // what stays goes with the scratch folder
	}
}

// Fail keeps an error, unless the form has one already.
func (f *Form) Fail(err error) { f.Err = cmp.Or(f.Err, err) }

// Text reads an input, without the spaces round it.
func (f *Form) Text(name string) string { return strings.TrimSpace(f.Values.Get(name)) }

// Ticked reads a checkbox.
func (f *Form) Ticked(name string) bool { return f.Text(name) != "" }

// Number reads a decimal with a point or a comma, and is nil if the input is empty.
func (f *Form) Number(name string) *float64 {
	text := f.Text(name)
	if text == "" {
		return nil
	}
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		f.Fail(Refusef(name, "%.20q is not a number", text))
		return nil
	}
	return &value
}

// Whole reads a whole number, and is 0 if the input is empty.
func (f *Form) Whole(name string) int {
	value, err := strconv.Atoi(cmp.Or(f.Text(name), "0"))
	if err != nil {
		f.Fail(Refusef(name, "%.20q is not a whole number", f.Text(name)))
	}
	return value
}

// Needed reads a number that may not be left empty.
func (f *Form) Needed(name string) *float64 {
	if f.Text(name) == "" {
		f.Fail(Refusef(name, "give a number here"))
	}
	return f.Number(name)
}

// Blame ties an error to the input that its words are about, given as pairs of a word and a name.
func Blame(err error, pairs ...string) error {
	if err == nil || errors.As(err, new(Refusal)) {
		return err
	}
	for pair := range slices.Chunk(pairs, 2) {
		if strings.Contains(err.Error(), pair[0]) {
			return Refusef(pair[1], "%v", err)
		}
	}
	return err
}

// File is an upload that the form must have.
func (f *Form) File(name string) Upload {
	file, ok := f.Files[name]
	if !ok {
		f.Fail(Refusef(name, "choose a file first"))
	}
	return file
}

// Version names the state of what a form edits. The form sends it back as "version".
func Version[T any](state T) string {
	text, _ := json.Marshal(state) // what the clinic returns always marshals
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:12])
}

// ErrChanged refuses a form whose version is no longer the current one.
var ErrChanged = Refusal{
	Status:  http.StatusConflict,
	Message: "this was changed in another tab or window after you opened it, so nothing was saved. Reload the page to see that change, and then try again",
}

// IfUnchanged saves only if the version that a page was shown is still the current
// one. The reply tells the page the new version, for its next edit.
func (s *Server) IfUnchanged(f *Form, current func() (string, error), save func() error) error {
	s.editing.Lock()
	defer s.editing.Unlock()
	now, err := current()
	if err != nil {
		return err
	}
	if now != f.Text("version") {
		return ErrChanged
	}
	if err := save(); err != nil {
		return err
	}
	f.saved, _ = current() // without it, the next edit is refused and nothing is harmed
	return nil
}

// OneOf reads one of some words, or nothing.
func OneOf[T ~string](f *Form, name string, words ...T) T {
	word := T(f.Text(name))
	if word != "" && !slices.Contains(words, word) {
		f.Fail(Refusef(name, "%.20q is not one of the choices", word))
	}
	return word
}

// Named blames an input for an error, which then calls the upload as its sender did.
func (u Upload) Named(field string, err error) error {
	if err == nil {
		return nil
	}
	return Refusef(field, "%s", strings.ReplaceAll(err.Error(), u.Path, "“"+u.Name+"”"))
}

// InOwnWords calls each upload in an error by the name that it came with.
func (f *Form) InOwnWords(err error) error {
	files := slices.Concat(slices.Concat(slices.Collect(maps.Values(f.Several))...), slices.Collect(maps.Values(f.Files)))
	for _, file := range files {
		if err != nil && strings.Contains(err.Error(), file.Path) {
			err = errors.New(strings.ReplaceAll(err.Error(), file.Path, "“"+file.Name+"”"))
		}
	}
	return err
}

// Scaled reads a number between two limits, and gives it in the records' unit.
func (f *Form) Scaled(name string, low, high, unit float64) *float64 {
	value := f.Needed(name)
	if value == nil {
		return nil
	} else if *value < low || *value > high {
		f.Fail(Refusef(name, "%g is out of range: give a number from %g to %g", *value, low, high))
	}
	return new(math.Round(*value/unit*1e9) / 1e9)
}
