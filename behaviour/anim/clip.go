package anim

// Clip is a motion: evenly spaced poses of one skeleton. A clip that loops ends
// on the pose with which it starts.
type Clip struct {
	seconds float32
	keys    []block // pose after pose
	blocks  int     // in each
	cues    []cue
}

// Seconds is how long the clip lasts.
func (c *Clip) Seconds() float64 { return float64(c.seconds) }

// Events is a set of things that happen at a moment of a clip.
type Events uint8

const (
	LeftFootfall Events = 1 << iota
	RightFootfall
	CardShown
	ItemScanned
)

type cue struct {
	phase  float32
	events Events
}

// record makes a clip of spans+1 keys. fill is given the rest pose and a phase
// from 0 to 1.
func record(rest pose, seconds float32, spans int, fill func(p pose, phase float32)) *Clip {
	c := &Clip{seconds: seconds, blocks: len(rest), keys: make([]block, 0, (spans+1)*len(rest))}
	for i := range spans + 1 {
		c.keys = append(c.keys, rest...)
		p := c.key(i)
		fill(p, float32(i)/float32(spans))
		// Neighbouring keys keep to one hemisphere, so sampling need not check.
		for joint := 0; i > 0 && joint < len(p)*lanes; joint++ {
			if q := p.rotation(joint); q.dot(c.key(i-1).rotation(joint)) < 0 {
				p.setRotation(joint, quat{-q.x, -q.y, -q.z, -q.w})
			}
		}
	}
	return c
}

func (c *Clip) key(i int) pose { return c.keys[i*c.blocks : (i+1)*c.blocks] }

// layer moves a pose towards the clip's at a phase, by a weight and a mask.
func (c *Clip) layer(p pose, phase, weight float32, m mask) {
	spans := int(uint32(len(c.keys))/uint32(c.blocks)) - 1
	at := clamp(phase, 0, 1) * float32(spans)
	i := min(int(at), spans-1)
	mix(p, c.key(i), c.key(i+1), m, at-float32(i), weight)
}

// passed is what happens after one phase and up to another, round the loop if
// the second is the less.
func (c *Clip) passed(from, to float32) (events Events) {
	for _, cue := range c.cues {
		after, upTo := cue.phase > from, cue.phase <= to
		if after && upTo || to < from && (after || upTo) {
			events |= cue.events
		}
	}
	return events
}

// tree blends clips that share a phase. It is a clip, or branches that stand at
// rising values of a parameter, of which the two nearest are blended.
type tree struct {
	clip      *Clip
	parameter int
	branches  []branch
}

type branch struct {
	at float32
	tree
}

// blend is one playing of a tree.
type blend struct {
	parameters [3]float32
	phase      float32
	mask       mask
	total      float32 // the weight of what the pose holds so far
}

// faintest is the weight below which a clip is not worth sampling.
const faintest = 0.01

// layer moves a pose towards the tree's.
func (t *tree) layer(p pose, b blend, weight float32) {
	b.total = 1 - weight
	t.add(p, &b, weight)
}

func (t *tree) add(p pose, b *blend, weight float32) {
	if weight < faintest {
		return
	}
	if t.clip != nil {
		b.total += weight
		t.clip.layer(p, b.phase, weight/b.total, b.mask)
		return
	}
	value, i := b.parameters[t.parameter], 1
	for i < len(t.branches)-1 && value > t.branches[i].at {
		i++
	}
	low, high := &t.branches[i-1], &t.branches[i]
	share := clamp((value-low.at)/(high.at-low.at), 0, 1)
	low.add(p, b, weight*(1-share))
	high.add(p, b, weight*share)
}
