package report

import (
	"strconv"

	"pedal/navigation/geom"
)

// Band is a shaded stretch of a chart.
type Band struct{ X, Width float64 }

// Tick is a labelled place on an axis.
type Tick struct {
	At    float64
	Label string
}

// AppendPath adds a line to the data of an SVG path.
func AppendPath(path []byte, points []geom.Vec) []byte {
	for i, p := range points {
		command := byte('L')
		if i == 0 {
			command = 'M'
		}
		path = strconv.AppendFloat(append(path, command), p.X, 'f', 1, 64)
		path = strconv.AppendFloat(append(path, ' '), p.Z, 'f', 1, 64)
	}
	return path
}
