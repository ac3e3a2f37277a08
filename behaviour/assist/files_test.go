package assist

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"pedal/behaviour/assist/internal/neural"
)

func unzipped(t *testing.T, path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var content bytes.Buffer
	r, err := gzip.NewReader(file)
	if err == nil {
		_, err = content.ReadFrom(r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return content.Bytes()
}

// The sample's weights are zero, but for a path of halves from the first feature to each output.
func TestAModelOfVersion1Opens(t *testing.T) {
	m, err := ParseModel(unzipped(t, "testdata/version1.model.gz"))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []float64{0.515620, 0.531209, 0.531209} {
		if got := m.nets[i].Run([]float32{0: 1, 330: 0}, m.nets[i].Scratch(1)); got < want-1e-5 || got > want+1e-5 {
			t.Errorf("%s gives %f, want %f", roles[i].name, got, want)
		}
	}
}

func TestARecordingOfVersion1Opens(t *testing.T) {
	file, err := os.ReadFile("testdata/version1.demo")
	if err != nil {
		t.Fatal(err)
	}
	d, err := ReadDemonstration(bytes.NewReader(file))
	if err != nil || len(d) != 2 || d[0].Features[0] != 127 || d[0].Bend != -64 || d[0].Slow || d[1].Features[330] != 127 || !d[1].Slow {
		t.Fatal(d, err)
	}
	var again bytes.Buffer
	if err := d.Write(&again); err != nil {
		t.Fatal(err)
	}
	if back, err := ReadDemonstration(&again); err != nil || !slices.Equal(back, d) {
		t.Error("it changed in being saved:", err)
	}
	for cut := range len(file) {
		if _, err := ReadDemonstration(bytes.NewReader(file[:cut])); err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Errorf("cut at byte %d: %v", cut, err)
		}
	}
}

func TestBadModelsAreRefused(t *testing.T) {
	changed := func(at int, to byte) []byte {
		file := slices.Clone(shipped)
		file[at] = to
		return file
	}
	narrower := blankModel()
	narrower.nets[side] = neural.Blank(len(Features{}), 40, 20)
	longer := append(slices.Clone(shipped), 0)
	for why, files := range map[string][][]byte{
		"not a model":  {nil, []byte("<html>")},
		"newer Pedal":  {changed(len(modelMagic), modelVersion+1)},
		"damaged":      {[]byte(modelMagic), shipped[:len(shipped)/2], changed(5000, shipped[5000]+1)},
		"other sizes ": {narrower.Bytes(), binary.LittleEndian.AppendUint32(longer, crc32.ChecksumIEEE(longer))},
	} {
		for i, file := range files {
			if _, err := ParseModel(file); err == nil || !strings.Contains(err.Error(), why) {
				t.Errorf("%s %d: %v", why, i, err)
			}
		}
	}
}
