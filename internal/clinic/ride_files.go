package clinic

import (
	"image"
	"image/png"
	"io"

	"pedal/internal/record"
	"pedal/internal/record/export"
	"pedal/internal/record/gpx"
	"pedal/internal/safefile"
	"pedal/internal/therapy"
)

// saveShot saves a frame, if there is one: as JPEG if its name says so, else as PNG.
func saveShot(path string, shot *image.RGBA) error {
	if shot == nil {
		return nil
	}
	encode, err := pictureEncoder(path)
	if err != nil {
		encode = png.Encode
	}
	return safefile.Write(path, func(w io.Writer) error { return encode(w, shot) })
}

func writeGPX(path string, ride record.Ride, track *therapy.Track) error {
	return safefile.Write(path, func(w io.Writer) error { return gpx.Write(w, export.AsGPX(ride, track)) })
}
