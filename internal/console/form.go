package console

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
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

// formLimit is the most bytes of typed text in one request.
const formLimit = 256 << 10

// form is what a page sent. Its readers keep the first fault in err.
type form struct {
	*http.Request
	values url.Values
	files  map[string]upload
	folder string // of the uploads
	kept   bool   // a job has them
	saved  string // the version of what it edited, once that is saved
	err    error
}

// upload is a file that came with a form, saved where the console chose.
type upload struct {
	Path string
	Name string // the letters, digits and dots of the name that it had
}

// accepts makes a handler of a function that acts on a form of typed text.
func (c *Console) accepts(act func(*form) (done, error)) handler {
	return c.acceptsFiles(0, act)
}

// acceptsFiles also takes files, of limit bytes in all. They are removed when
// act returns, or when a job that it starts ends.
func (c *Console) acceptsFiles(limit int64, act func(*form) (done, error)) handler {
	return answers(func(r *http.Request) (done, error) {
		f := &form{Request: r, values: url.Values{}, files: map[string]upload{}}
		defer func() {
			if !f.kept {
				f.discard()
			}
		}()
		if r.ContentLength > limit+formLimit {
			return done{}, &http.MaxBytesError{Limit: cmp.Or(limit, formLimit)}
		}
		r.Body = http.MaxBytesReader(nil, r.Body, limit+formLimit)
		if err := f.read(c.scratch); err != nil {
			return done{}, err
		}
		reply, err := act(f)
		if reply.Job == "" {
			reply.Version = f.saved
		}
		return reply, err
	})
}

func (f *form) read(scratch string) error {
	parts, err := f.MultipartReader()
	if errors.Is(err, http.ErrNotMultipart) {
		err = f.ParseForm()
		f.values = f.PostForm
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
		text, err = io.ReadAll(io.LimitReader(part, formLimit+1))
		if typed += int64(len(text) + len(part.FormName()) + 1); typed > formLimit {
			return &http.MaxBytesError{Limit: formLimit}
		}
		f.values.Add(part.FormName(), strings.ReplaceAll(string(text), "\r\n", "\n"))
	}
	return err
}

func (f *form) save(part *multipart.Part, scratch string) (err error) {
	const mostFiles = 8
	if _, twice := f.files[part.FormName()]; twice || len(f.files) == mostFiles {
		return refusef(part.FormName(), "choose one file at a time")
	}
	if f.folder == "" {
		if f.folder, err = os.MkdirTemp(scratch, "upload"); err != nil {
			return err
		}
	}
	name := plainName(part.FileName())
	file, err := os.CreateTemp(f.folder, "*"+filepath.Ext(name))
	if err != nil {
		return err
	}
	f.files[part.FormName()] = upload{file.Name(), name}
	_, err = io.Copy(file, part)
	return errors.Join(err, file.Close())
}

// plainName keeps what of a file's name cannot be taken for a path.
func plainName(name string) string {
	const longest = 60
	kept := []rune(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .-_", r) {
			return r
		}
		return -1
	}, name[strings.LastIndexAny(name, `/\`)+1:]))
	return cmp.Or(strings.Trim(string(kept[max(len(kept)-longest, 0):]), " .-"), "file")
}

func (f *form) discard() {
	if f.folder != "" {
		_ = os.RemoveAll(f.folder) // what stays goes with the scratch folder
	}
}

func (f *form) text(name string) string { return strings.TrimSpace(f.values.Get(name)) }

// ticked reads a checkbox.
func (f *form) ticked(name string) bool { return f.text(name) != "" }

// number reads a decimal with a point or a comma, and is nil if the input is empty.
func (f *form) number(name string) *float64 {
	text := f.text(name)
	if text == "" {
		return nil
	}
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		f.err = cmp.Or(f.err, refusef(name, "%.20q is not a number", text))
		return nil
	}
	return &value
}

// whole reads a whole number, and is 0 if the input is empty.
func (f *form) whole(name string) int {
	value, err := strconv.Atoi(cmp.Or(f.text(name), "0"))
	if err != nil {
		f.err = cmp.Or(f.err, refusef(name, "%.20q is not a whole number", f.text(name)))
	}
	return value
}

// needed reads a number that may not be left empty.
func (f *form) needed(name string) *float64 {
	if f.text(name) == "" {
		f.err = cmp.Or(f.err, refusef(name, "give a number here"))
	}
	return f.number(name)
}

// blame ties an error to the input that its words are about, given as pairs of a word and a name.
func blame(err error, pairs ...string) error {
	if err == nil || errors.As(err, new(refusal)) {
		return err
	}
	for pair := range slices.Chunk(pairs, 2) {
		if strings.Contains(err.Error(), pair[0]) {
			return refusef(pair[1], "%v", err)
		}
	}
	return err
}

// file is an upload that the form must have.
func (f *form) file(name string) upload {
	file, ok := f.files[name]
	if !ok {
		f.err = cmp.Or(f.err, refusef(name, "choose a file first"))
	}
	return file
}

// version names the state of what a form edits. The form sends it back as "version".
func version[T any](state T) string {
	text, _ := json.Marshal(state) // what the clinic returns always marshals
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:12])
}

var errChanged = refusal{
	status:  http.StatusConflict,
	Message: "this was changed in another tab or window after you opened it, so nothing was saved. Reload the page to see that change, and then try again",
}

// ifUnchanged saves only if the version that a page was shown is still the current
// one. The reply tells the page the new version, for its next edit.
func (c *Console) ifUnchanged(f *form, current func() (string, error), save func() error) error {
	c.editing.Lock()
	defer c.editing.Unlock()
	now, err := current()
	if err != nil {
		return err
	}
	if now != f.text("version") {
		return errChanged
	}
	if err := save(); err != nil {
		return err
	}
	f.saved, _ = current() // without it, the next edit is refused and nothing is harmed
	return nil
}

// oneOf reads one of some words, or nothing.
func oneOf[T ~string](f *form, name string, words ...T) T {
	word := T(f.text(name))
	if word != "" && !slices.Contains(words, word) {
		f.err = cmp.Or(f.err, refusef(name, "%.20q is not one of the choices", word))
	}
	return word
}

// named blames an input for an error, which then calls the upload as its sender did.
func (u upload) named(field string, err error) error {
	if err == nil {
		return nil
	}
	return refusef(field, "%s", strings.ReplaceAll(err.Error(), u.Path, "“"+u.Name+"”"))
}
