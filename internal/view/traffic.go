package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"pedal/assets/mesh"
	"pedal/assets/models"
	"pedal/assets/props"
	"pedal/behaviour/traffic"
	"pedal/internal/sim"
	"pedal/navigation/geom"
	"pedal/render"
)

// garage holds the models of the traffic.
type garage struct {
	cars        []carModels
	wheel, lens render.Model
}

type carModels struct{ body, trim, brakeLights render.Model }

func newGarage(renderer *render.Renderer) garage {
	g := garage{wheel: renderer.AddModel(models.CarWheel()), lens: renderer.AddModel(models.Lens())}
	for _, car := range models.Cars() {
		g.cars = append(g.cars, carModels{renderer.AddModel(car.Body), renderer.AddModel(car.Trim), renderer.AddModel(car.BrakeLights)})
	}
	return g
}

var (
	// None is as dark as the road, from which old eyes could not tell it.
	carPaints = [...]uint32{0xe8e6e0, 0xb8bdc2, 0xb3282d, 0x2f5c9e, 0x7fa6c4, 0x3f7052, 0xd8c9a3, 0xe0a92e, 0x7a2f45, 0xe8e6e0, 0xc9622b}
	aspects   = [...]mesh.Colour{traffic.Red: mesh.RGB(0xff3a2a), traffic.Amber: mesh.RGB(0xffb81f), traffic.Green: mesh.RGB(0x35ff8f)}
)

// composeStreet draws the cars and lights, and tells the operator of an order that was refused.
func (v *View) composeStreet(m *Moment) {
	const lightsWithin = 150 // metres
	street, eye := m.After.Street, m.After.Player.At.Vec
	if street == nil {
		return
	}
	for i := range street.Traffic.Cars {
		if car := &street.Traffic.Cars[i]; car.Present {
			v.composeCar(car, m.behind(), car.At.Dist(eye))
		}
	}
	for i := range street.Traffic.Lights {
		if light := &street.Traffic.Lights[i]; light.At.Dist(eye) < lightsWithin {
			aspect := light.Aspect(m.After.Time)
			lens := move(light.At.X, light.Height, light.At.Z).Mul4(yaw(light.Heading)).Mul4(moveTo(props.SignalLenses[aspect]))
			v.stand(v.garage.lens, lens.Mul4(scale(1.1*props.SignalRadius)), aspects[aspect])
		}
	}
	v.note(render.Note{Corner: render.TopRight, Alert: true}, v.monitor.text().add(street.People.Refusal))
}

// stand places a model in world space.
func (v *View) stand(model render.Model, transform mgl32.Mat4, tint mesh.Colour) {
	v.list.Instances = append(v.list.Instances, render.Instance{Model: model, Transform: transform, Tint: tint})
}

func (v *View) composeCar(car *traffic.Car, behind, distance float64) {
	const wheelsWithin = 70 // metres; beyond it the dark arches stand in for them
	at := car.At.Sub(car.Velocity.Scale(behind))
	place := move(at.X, car.Height, at.Z).Mul4(yaw(car.Heading - car.TurnRate*behind)).Mul4(pitch(car.Pitch))
	shape := v.garage.cars[car.Seed%uint32(len(v.garage.cars))]
	paint, plain := mesh.RGB(carPaints[(car.Seed>>8)%uint32(len(carPaints))]), mesh.RGB(0xffffff)
	paint.A = uint8(255 * max(1-car.Faded, 0))
	plain.A = paint.A

	v.stand(shape.body, place, paint)
	v.stand(shape.trim, place, plain)
	if car.Braking {
		v.stand(shape.brakeLights, place, plain)
	}
	if distance > wheelsWithin {
		return
	}
	spin := pitch(-math.Mod((car.Rolled-car.Speed*behind)/models.WheelRadius, 2*math.Pi))
	steered := yaw(geom.Clamp(math.Atan(2*models.HalfBase*car.TurnRate/max(car.Speed, 1)), -0.45, 0.45)).Mul4(spin)
	for _, side := range [2]float64{-models.HalfTrack, models.HalfTrack} {
		v.stand(v.garage.wheel, place.Mul4(move(side, models.WheelRadius, -models.HalfBase)).Mul4(steered), plain)
		v.stand(v.garage.wheel, place.Mul4(move(side, models.WheelRadius, models.HalfBase)).Mul4(spin), plain)
	}
}

// stateLabels holds the text of the labels that name states.
type stateLabels [32][32]byte

// composeStates names the state of each person and car nearby, above their head.
func (v *View) composeStates(now *sim.Snapshot) {
	const within = 22 // metres
	if now.Street == nil {
		return
	}
	used := 0
	label := func(state string, at geom.Vec, height float64) {
		to := at.Sub(now.Player.At.Vec)
		if used == len(v.states) || to.Len() > within {
			return
		}
		v.list.Labels = append(v.list.Labels, render.Label{
			Text: append(v.states[used][:0], state...), Height: float32(0.04 + 0.012*to.Len()), Ink: captionInk, Panel: captionPanel,
			Transform: move(at.X, height+2.1, at.Z).Mul4(yaw(to.Heading())),
		})
		used++
	}
	for i := range now.Street.Traffic.Cars {
		if car := &now.Street.Traffic.Cars[i]; car.Present {
			label(string(car.Reason), car.At.Vec, car.Height)
		}
	}
	for slot := range now.People {
		if actor := &now.People[slot]; actor.Present {
			label(now.Street.People.Doing(slot), actor.At, actor.Height)
		}
	}
}
