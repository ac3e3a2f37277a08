package view

import (
	"math"

	"pedal/assets/mesh"
	"pedal/assets/models"
	"pedal/assets/phrases"
	"pedal/behaviour/guide"
	"pedal/device/action"
	"pedal/navigation/geom"
	"pedal/render"
)

const (
	guideHeight = action.EyeHeight + 0.15 // metres
	guideSize   = 1.1

	// A caption hangs in seat space, below the guide and above the handlebar.
	// At this distance even its small letters are 1.5° high.
	captionDistance = 2.5 // metres
	captionCapitals = 0.095
	captionWidth    = 1.9
	captionDrop     = 0.55
)

var (
	captionInk   = mesh.RGB(0xffffff)
	captionPanel = mesh.Colour{R: 0x16, G: 0x22, B: 0x38, A: 235}
	sparkleGold  = mesh.RGB(0xffd84d)
)

func (v *View) composeGuide(m *Moment) {
	figure, time := &m.After.Guide, m.time()
	if figure.Presence == 0 {
		return
	}
	offset := m.Before.Guide.Offset.Lerp(figure.Offset, m.Blend)
	hop := 0.12 * math.Sin(math.Pi*figure.Sparkle)
	// It faces the rider, and leans the way that it points.
	side := math.Copysign(1, -figure.Pointing)
	aside := geom.Clamp(math.Abs(figure.Pointing)/(50*geom.Degree), 0, 1)
	raised := smooth(figure.Arm)
	spot := move(offset.X, guideHeight+0.025*math.Sin(1.8*time)+hop, offset.Z).Mul4(yaw(offset.Heading()))
	body := spot.Mul4(scale(guideSize * smooth(figure.Presence))).Mul4(yaw(0.4 * side * aside * raised)).Mul4(roll(-0.1 * side * aside * raised))

	const blinkEvery, blinkTime = 4.3, 0.16 // seconds
	open := 0.1 + 0.9*min(math.Abs(math.Mod(time+1, blinkEvery)/blinkTime*2-1), 1)
	v.place(v.models.robot, body, mesh.Colour{}, true)
	v.place(v.models.eyes, body.Mul4(moveTo(models.EyeLine)).Mul4(stretch(1, open, 1)), mesh.Colour{}, true)

	for _, arm := range [2]float64{-1, 1} {
		lift := 0.3 + 2*math.Sin(math.Pi*figure.Sparkle)
		if arm == side {
			// An arm that pointed straight on would be hidden behind it, so it is held up.
			lift += (math.Pi*(0.8-0.3*aside) - lift) * raised
		}
		shoulder := models.Shoulder
		shoulder[0] *= float32(arm)
		v.place(v.models.arm, body.Mul4(moveTo(shoulder)).Mul4(roll(arm*lift)), mesh.Colour{}, true)
	}
	if raised > 0 {
		// An arrow by its hand reads from afar, where a finger would not.
		turn := geom.Clamp(figure.Pointing*2, -math.Pi/2, math.Pi/2)
		arrow := spot.Mul4(move(side*(0.42+0.3*aside), 0.36-0.48*aside, 0.05)).Mul4(roll(turn)).Mul4(move(0, 0.02*math.Sin(5*time), 0))
		v.place(v.models.arrow, arrow.Mul4(scale(0.16*raised)), captionPanel, true)
		v.place(v.models.arrow, arrow.Mul4(move(0, 0, 0.01)).Mul4(scale(0.12*raised)), sparkleGold, true)
	}

	const sparkles = 14
	for i := 0.0; i < sparkles && figure.Sparkle > 0; i++ {
		const goldenAngle = 2.39996
		flown := (0.3 + 0.5*(1-figure.Sparkle*figure.Sparkle)) * (0.6 + 0.4*i/sparkles)
		size := 0.07 * math.Sin(math.Pi*figure.Sparkle)
		v.place(v.models.star, spot.Mul4(roll(i*goldenAngle)).Mul4(move(flown, 0, 0.25)).Mul4(scale(size)), sparkleGold, true)
	}
}

func (v *View) composeCaption(line guide.Line, text []byte) {
	if len(text) == 0 || line.Phrase == phrases.Hearing { // a caption would pass the test for them
		return
	}
	v.list.Labels = append(v.list.Labels, render.Label{
		Text: text, Height: captionCapitals, Width: captionWidth, Ink: captionInk, Panel: captionPanel, Seated: true,
		Transform: move(0, action.EyeHeight-captionDrop, -captionDistance).Mul4(pitch(-math.Atan(captionDrop / captionDistance))),
	})
}
