package photo

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io/fs"
	"os"

	"golang.org/x/image/draw"
)

// Limits on what is read.
const (
	MaxBytes  = 50 << 20
	maxPixels = 70_000_000
)

// Side is the most pixels along either side of a cleaned picture.
const Side = 1024

const quality = 90

// Open reads and cleans a picture file.
func Open(path string) ([]byte, error) {
	data, err := readFile(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("%w; check that the file is there and can be read", pathErr.Err)
	}
	if err == nil {
		data, err = Clean(data)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the picture %s: %w", path, err)
	}
	return data, nil
}

func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a plain file; give a JPEG or PNG file")
	case info.Size() > MaxBytes:
		return nil, fmt.Errorf("it is over the limit of %d MB; save a smaller copy", MaxBytes>>20)
	}
	return os.ReadFile(path)
}

// Clean makes a new file of only the pixels, upright and no larger than Side:
// a PNG if any of them is transparent, else a JPEG.
func Clean(data []byte) ([]byte, error) {
	source, err := Decode(data)
	if err != nil {
		return nil, err
	}
	size := source.Bounds().Size()
	if longer := max(size.X, size.Y); longer > Side {
		size = image.Pt(max(1, size.X*Side/longer), max(1, size.Y*Side/longer))
	}
	small := image.NewRGBA(image.Rectangle{Max: size})
	draw.BiLinear.Scale(small, small.Rect, source, source.Bounds(), draw.Src, nil)
	small = turn(small, orientation(data))

	var out bytes.Buffer
	if small.Opaque() {
		err = jpeg.Encode(&out, small, &jpeg.Options{Quality: quality})
	} else {
		err = png.Encode(&out, small)
	}
	return out.Bytes(), err
}

// Decode gives a picture's pixels as they are stored.
func Decode(data []byte) (image.Image, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case len(data) > 12 && string(data[4:8]) == "ftyp":
		return nil, errors.New(`it is a HEIC or AVIF file; export it as JPEG (on an iPhone, choose "Most Compatible")`)
	case format != "jpeg" && format != "png":
		return nil, errors.New("it is neither JPEG nor PNG; save it as one of those")
	case err == nil && int64(config.Width)*int64(config.Height) > maxPixels:
		return nil, fmt.Errorf("at %d by %d it is over the limit of %d megapixels; save a smaller copy", config.Width, config.Height, maxPixels/1_000_000)
	}
	pixels, _, err := image.Decode(bytes.NewReader(data))
	if err != nil && format == "jpeg" {
		pixels, err = jpeg.Decode(bytes.NewReader(withEndMarker(data)))
	}
	if err == nil && pixels.Bounds().Empty() {
		err = errors.New("no pixels")
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged (%v); copy it from the camera again", err)
	}
	return pixels, nil
}
