package assist

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"pedal/behaviour/assist/internal/neural"
	"pedal/internal/crc"
)

// The three networks, as the paper has them.
const (
	size = iota // of the steering
	side        // 1 is left
	pace        // 1 is go, and 0 slow
)

var roles = [...]struct {
	name    string
	widths  []int
	dropout []float64
	loss    neural.Loss
}{
	size: {"size of steering", []int{len(Features{}), 300, 200, 100}, []float64{0.8, 0.6, 0.5}, neural.SquaredError},
	side: {"side of steering", []int{len(Features{}), 400, 200}, []float64{0.6, 0.5}, neural.CrossEntropy},
	pace: {"go or slow", []int{len(Features{}), 400, 200}, []float64{0.6, 0.5}, neural.CrossEntropy},
}

// Model is the three trained networks.
type Model struct{ nets [len(roles)]neural.Net }

func blankModel() *Model {
	m := &Model{}
	for i, role := range roles {
		m.nets[i] = neural.Blank(role.widths...)
	}
	return m
}

//go:embed scripted.model
var shipped []byte

// Shipped is the model that comes with Pedal. It learned from the Demonstrator, and from no person.
func Shipped() (*Model, error) { return ParseModel(shipped) }

// A model file is the magic and a version byte; for each layer its inputs and
// outputs as uint16, and each row as a float32 scale and int8 weights; and a
// CRC-32 of all that. Numbers are little-endian.
const (
	modelMagic   = "PEDAL ASSIST MODEL\n"
	modelVersion = 1
	// MaxModelBytes is several times any model's size.
	MaxModelBytes = 4 << 20
)

var order = binary.LittleEndian

// Bytes is the model's file.
func (m *Model) Bytes() []byte {
	file := append([]byte(modelMagic), modelVersion)
	for _, net := range m.nets {
		for _, layer := range net {
			file = order.AppendUint16(order.AppendUint16(file, uint16(layer.In)), uint16(layer.Out))
			for i := range layer.In + 1 {
				scale := float32(math.SmallestNonzeroFloat32)
				for _, weight := range layer.Row(i) {
					scale = max(scale, weight/math.MaxInt8, -weight/math.MaxInt8)
				}
				file = order.AppendUint32(file, math.Float32bits(scale))
				for _, weight := range layer.Row(i) {
					file = append(file, byte(int8(math.Round(float64(weight/scale)))))
				}
			}
		}
	}
	return crc.Append(file)
}

var errOtherShape = errors.New("its networks have other sizes than this Pedal's")

// ParseModel reads a model's file.
func ParseModel(file []byte) (*Model, error) {
	rest, isModel := bytes.CutPrefix(file, []byte(modelMagic))
	switch _, whole := crc.Cut(file); {
	case !isModel:
		return nil, errors.New("it is not a model of Pedal's")
	case len(rest) > 0 && rest[0] > modelVersion:
		return nil, fmt.Errorf("it is of version %d, from a newer Pedal", rest[0])
	case len(rest) <= crc.Size || !whole:
		return nil, errors.New("it is damaged or cut off")
	}
	rest = rest[1 : len(rest)-crc.Size]
	m := blankModel()
	for _, net := range m.nets {
		for _, layer := range net {
			if len(rest) < 4+(layer.In+1)*(4+layer.Out) || int(order.Uint16(rest)) != layer.In || int(order.Uint16(rest[2:])) != layer.Out {
				return nil, errOtherShape
			}
			rest = rest[4:]
			for i := range layer.In + 1 {
				scale, row := math.Float32frombits(order.Uint32(rest)), layer.Row(i)
				for j := range row {
					row[j] = scale * float32(int8(rest[4+j]))
				}
				rest = rest[4+len(row):]
			}
		}
	}
	if len(rest) > 0 {
		return nil, errOtherShape
	}
	return m, nil
}
