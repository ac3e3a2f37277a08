package render

import (
	"fmt"
	"image"
	"math/bits"

	"github.com/go-gl/gl/v4.5-core/gl"
	"golang.org/x/image/draw"
)

const (
	pictureSide = 1024 // texels; every picture is stretched to this square
	// maxPictures is how many pictures one Scenery holds.
	maxPictures = 128
)

// Picture is an image made ready for the GPU.
type Picture struct{ levels []*image.RGBA }

// NewPicture prepares an image. It is slow, and any goroutine may call it.
func NewPicture(source image.Image) Picture {
	var p Picture
	for side := pictureSide; side > 0; side /= 2 {
		level := image.NewRGBA(image.Rect(0, 0, side, side))
		draw.BiLinear.Scale(level, level.Rect, source, source.Bounds(), draw.Src, nil)
		p.levels, source = append(p.levels, level), level
	}
	return p
}

// pictures are the layers of one array texture.
type pictures struct {
	texture         uint32
	count, capacity int32
}

// AddPicture uploads a picture. A mesh.Picture vertex names it by Style: 0 for
// the first added, and so on. Its UV is (0, 0) at the bottom left,
// and repeats beyond 1. The vertex's colour multiplies it.
func (s *Scenery) AddPicture(picture Picture) error {
	p := &s.pictures
	if p.count == maxPictures {
		return fmt.Errorf("a scene can show at most %d pictures; remove some", maxPictures)
	}
	if p.count == p.capacity {
		p.grow()
	}
	for i, level := range picture.levels {
		side := int32(level.Rect.Dx())
		_, pixels := bytesOf(level.Pix)
		gl.TextureSubImage3D(p.texture, int32(i), 0, 0, p.count, side, side, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
	}
	p.count++
	return nil
}

func (p *pictures) grow() {
	levels := int32(bits.Len(pictureSide))
	larger := newTexture(gl.TEXTURE_2D_ARRAY, gl.LINEAR_MIPMAP_LINEAR)
	gl.TextureParameteri(larger, gl.TEXTURE_WRAP_S, gl.REPEAT)
	gl.TextureParameteri(larger, gl.TEXTURE_WRAP_T, gl.REPEAT)
	p.capacity = max(1, 2*p.capacity)
	gl.TextureStorage3D(larger, levels, gl.SRGB8_ALPHA8, pictureSide, pictureSide, p.capacity)
	for level := int32(0); level < levels && p.count > 0; level++ {
		side := int32(pictureSide) >> level
		gl.CopyImageSubData(p.texture, gl.TEXTURE_2D_ARRAY, level, 0, 0, 0, larger, gl.TEXTURE_2D_ARRAY, level, 0, 0, 0, side, side, p.count)
	}
	p.release()
	p.texture = larger
}

func (p *pictures) release() { destroy(gl.DeleteTextures, p.texture) }
