package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
)

// WriteGLB writes m as one .glb file.
func (m *Model) WriteGLB(out io.Writer) error {
	var data bytes.Buffer
	e := encoder{data: &data}
	e.model(m)
	return e.writeGLB(out, &data)
}

// WriteGLTF writes m as one .gltf file, with its data embedded.
func (m *Model) WriteGLTF(out io.Writer) error {
	var data bytes.Buffer
	e := encoder{data: &data}
	e.model(m)
	if e.err != nil {
		return e.err
	}
	if len(e.Buffers) > 0 {
		e.Buffers[0].URI = "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(data.Bytes())
	}
	return json.NewEncoder(out).Encode(e.document)
}

// Stream writes a .glb that is too big to hold in memory: its meshes wait in
// a temporary file until the JSON, which must come first, is known.
type Stream struct {
	encoder encoder
	spool   *os.File
}

// NewStream starts a .glb. The caller must Close it.
func NewStream() (*Stream, error) {
	spool, err := os.CreateTemp("", "pedal-*.bin")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary file: %w", err)
	}
	return &Stream{encoder{data: spool}, spool}, nil
}

// Add shows a mesh in the scene as it is. Its materials are those of the
// model that WriteGLB gets.
func (s *Stream) Add(mesh Mesh) error {
	if index := s.encoder.mesh(mesh); index != nil {
		s.encoder.loose = append(s.encoder.loose, jsonNode{Name: mesh.Name, Mesh: index})
	}
	return s.encoder.err
}

// WriteGLB writes rest and all the meshes that were added. Call it once.
func (s *Stream) WriteGLB(out io.Writer, rest *Model) error {
	s.encoder.model(rest)
	return s.encoder.writeGLB(out, io.NewSectionReader(s.spool, 0, int64(s.encoder.size)))
}

// Close deletes the temporary file.
func (s *Stream) Close() error { return errors.Join(s.spool.Close(), os.Remove(s.spool.Name())) }

func (e *encoder) writeGLB(out io.Writer, data io.Reader) error {
	text, err := json.Marshal(e.document)
	if err := errors.Join(e.err, err); err != nil {
		return err
	}
	text = append(text, strings.Repeat(" ", -len(text)&3)...)
	chunk := func(head []byte, size int, kind string) []byte {
		return append(binary.LittleEndian.AppendUint32(head, uint32(size)), kind...)
	}
	body := append(chunk(nil, len(text), glbText), text...)
	if e.size > 0 {
		body = chunk(body, e.size, glbBinary)
	}
	total := 12 + len(body) + e.size
	if total > math.MaxUint32 {
		return errors.New("a .glb file cannot hold more than 4 GB")
	}
	head := binary.LittleEndian.AppendUint32([]byte(glbMagic), 2)
	head = binary.LittleEndian.AppendUint32(head, uint32(total))
	_, err = io.Copy(out, io.MultiReader(bytes.NewReader(head), bytes.NewReader(body), data))
	return err
}
