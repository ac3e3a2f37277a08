package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on what is read. They bound memory and time for any input.
const (
	maxBytes   = 128 << 20  // a model and the files that it names, together
	maxNumbers = 32_000_000 // in all its attributes, indices and keys, as used
	maxValues  = 2_000_000  // in its JSON
)

const (
	exportAgain = "export it again as .glb"
	simplify    = "export it with fewer triangles and smaller textures"
)

// Open reads a .gltf or .glb file, and the files that it names in its folder.
func Open(path string) (*Model, error) {
	r := newReader(filepath.Dir(path))
	data, err := r.readFile(os.DirFS(r.folder), filepath.Base(path))
	if err != nil {
		return nil, fmt.Errorf("cannot read the model %s: %w", path, err)
	}
	model, err := r.read(data)
	if err != nil {
		return nil, fmt.Errorf("cannot use the model %s: %w", path, err)
	}
	return model, nil
}

// Decode reads a model that holds all its own data. The Model's images may
// share memory with data.
func Decode(data []byte) (*Model, error) {
	if len(data) > maxBytes {
		return nil, errTooBig
	}
	return newReader("").read(data)
}

var errTooBig = fmt.Errorf("it is over the limit of %d MB; %s", maxBytes>>20, simplify)

// reader keeps its first error, after which its methods return nothing, so
// that the code which walks a document need not check at each step.
type reader struct {
	document
	folder      string // empty when no file may be read
	buffers     [][]byte
	bytesLeft   int64
	numbersLeft int
	model       Model
	err         error
}

func newReader(folder string) *reader {
	return &reader{folder: folder, bytesLeft: maxBytes, numbersLeft: maxNumbers}
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) damaged(format string, args ...any) { r.fail(damaged(format, args...)) }

func damaged(format string, args ...any) error {
	return fmt.Errorf("it is damaged (%s); %s", fmt.Sprintf(format, args...), exportAgain)
}

func (r *reader) read(data []byte) (*Model, error) {
	text, chunk, err := unpack(data)
	if err != nil {
		return nil, err
	}
	if err := r.parse(text); err != nil {
		return nil, err
	}
	r.readBuffers(chunk)
	r.readModel()
	if r.err != nil {
		return nil, r.err
	}
	return &r.model, nil
}

// unpack splits a .glb into its JSON and its binary chunk. Anything else is JSON.
func unpack(data []byte) (text, chunk []byte, err error) {
	if !bytes.HasPrefix(data, []byte(glbMagic)) {
		return data, nil, nil
	}
	if len(data) < 20 || int64(binary.LittleEndian.Uint32(data[8:])) > int64(len(data)) {
		return nil, nil, damaged("the file is cut short")
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("it is glTF %d; export it as glTF 2.0", version)
	}
	data = data[12:max(12, binary.LittleEndian.Uint32(data[8:]))]
	for len(data) >= 8 {
		size, kind := int64(binary.LittleEndian.Uint32(data)), string(data[4:8])
		if data = data[8:]; size > int64(len(data)) {
			return nil, nil, damaged("a chunk is cut short")
		}
		switch {
		case kind == glbText && text == nil:
			text = data[:size]
		case kind == glbBinary && chunk == nil:
			chunk = data[:size]
		}
		data = data[size:]
	}
	return text, chunk, nil
}

// wholeNumber matches 3.0, which glTF allows for an index and package json does
// not. It matches each string too, so as to pass over it.
var wholeNumber = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|(\d)\.0+\b`)

func (r *reader) parse(text []byte) error {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil || !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return errors.New("it is not a glTF file; export it as .glb or .gltf")
	}
	if bytes.Count(text, []byte(",")) > maxValues {
		return fmt.Errorf("it lists more than %d values; join its objects and %s", maxValues, exportAgain)
	}
	text = bytes.TrimRight(text, "\x00")
	err = json.Unmarshal(text, &r.document)
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); mistyped {
		r.document = document{}
		err = json.Unmarshal(wholeNumber.ReplaceAll(text, []byte("$1$2")), &r.document)
	}
	switch version := r.Asset.Version; {
	case version != "" && !strings.HasPrefix(version, "2."):
		return fmt.Errorf("it is glTF %.20q; export it as glTF 2.0", version)
	case err != nil:
		return damaged("%v", err)
	case version == "":
		return errors.New("it is JSON but not glTF; export it as .glb or .gltf")
	}
	for _, name := range r.ExtensionsRequired {
		// Without its lights or its finish, a model still has its shape and its colours.
		finish := strings.HasPrefix(name, "KHR_materials_") || strings.Contains(name, "_lights_")
		if !finish && !slices.Contains(extensions, name) {
			return fmt.Errorf("it needs the glTF extension %.60q, which Pedal lacks; export it %s", name, without(name))
		}
	}
	for _, name := range slices.Concat(r.ExtensionsUsed, r.ExtensionsRequired) {
		if !slices.Contains(extensions, name) {
			r.ignore(name)
		}
	}
	return nil
}

// without says how to export a model so that it does not need an extension.
func without(extension string) string {
	switch {
	case strings.HasSuffix(extension, "_compression"):
		return "with no compression"
	case strings.Contains(extension, "_texture_"):
		return "with PNG or JPEG textures"
	}
	return "without that"
}

func (r *reader) readBuffers(chunk []byte) {
	for i, buffer := range r.Buffers {
		data := chunk
		if buffer.URI != "" || i > 0 {
			data = r.fetch(buffer.URI)
		}
		if buffer.ByteLength < 0 || buffer.ByteLength > len(data) {
			r.damaged("buffer %d is cut short", i)
			return
		}
		r.buffers = append(r.buffers, data[:buffer.ByteLength])
	}
}

// fetch reads a data URI, or a file in or below the model's folder.
func (r *reader) fetch(uri string) []byte {
	if r.err != nil || uri == "" {
		return nil
	}
	if strings.HasPrefix(uri, "data:") {
		_, encoded, _ := strings.Cut(uri, ";base64,")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
		if err != nil {
			r.damaged("its embedded data is not base64")
		}
		return data
	}
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri // Some exporters leave a "%" as it is.
	}
	name = filepath.Clean(strings.ReplaceAll(name, `\`, "/"))
	if r.folder == "" || strings.Contains(name, ":") || !filepath.IsLocal(name) {
		r.fail(fmt.Errorf("it names %.80q, which is outside its own folder; %s, which holds everything", uri, exportAgain))
		return nil
	}
	// A Root follows no link out of the folder.
	root, err := os.OpenRoot(r.folder)
	if err != nil {
		r.fail(err)
		return nil
	}
	defer root.Close()
	data, err := r.readFile(root.FS(), filepath.ToSlash(name))
	if err != nil {
		r.fail(fmt.Errorf("it needs %.80q from its own folder: %w", name, err))
	}
	return data
}

func (r *reader) readFile(folder fs.FS, name string) (data []byte, err error) {
	info, err := fs.Stat(folder, name)
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("not a plain file")
	case info.Size() > r.bytesLeft:
		return nil, errTooBig
	default:
		r.bytesLeft -= info.Size()
		data, err = fs.ReadFile(folder, name)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%w; check that the file is there and can be read", err)
	}
	return data, nil
}
