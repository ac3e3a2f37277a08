package imagefile

import (
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"pedal/internal/safefile"
)

const jpegQuality = 85

// Encoder chooses the format for a file's name.
func Encoder(path string) (func(io.Writer, image.Image) error, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		return png.Encode, nil
	case ".jpg", ".jpeg":
		return func(w io.Writer, m image.Image) error {
			return jpeg.Encode(w, m, &jpeg.Options{Quality: jpegQuality})
		}, nil
	}
	return nil, fmt.Errorf("cannot tell the format of %s; end its name with .png or .jpg", path)
}

// Save saves a frame, if there is one: as JPEG if its name says so, else as PNG.
func Save(path string, shot *image.RGBA) error {
	if shot == nil {
		return nil
	}
	encode, err := Encoder(path)
	if err != nil {
		encode = png.Encode
	}
	return safefile.Write(path, func(w io.Writer) error { return encode(w, shot) })
}
