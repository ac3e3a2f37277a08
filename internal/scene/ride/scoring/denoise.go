package scoring

import (
	"math"
	"slices"

	"pedal/internal/therapy"
	"pedal/navigation/geom"
)

const (
	// A track whose fixes scatter less than this, in metres, was drawn or has
	// been filtered already, and is measured as it is.
	cleanScatter = 0.25
	// Noise adds length by its ratio to the step, so a slow walker's track must also scatter less than this share of one.
	cleanShare = 0.1
	// A receiver's errors drift together, so neighbouring fixes understate them.
	leastError = 3 // metres
	// Fixes farther apart than this, in metres, are corners and not samples.
	sparseStep = 25
	// agility is how fast a walker or cyclist changes course: the variance that
	// their velocity gains in a second, over their speed squared.
	agility   = 0.03
	narrowest = 1.6 // times the noise: the least ground that smoothing spans
	// A fix this many metres from the smoothed line is a receiver's blunder.
	blunder   = 30
	noiseSpan = 10 // fixes over which the speed shows through the noise
)

// denoise smooths a GPS track as much as its own scatter calls for, and reports
// whether it had any.
func denoise(samples []therapy.Sample) ([]therapy.Sample, bool) {
	if len(samples) <= noiseSpan {
		return samples, false
	}
	var intervals, strides []float64
	for i := 1; i < len(samples)-1; i++ {
		intervals = append(intervals, (samples[i+1].Clock-samples[i-1].Clock)/2)
	}
	for i := noiseSpan; i < len(samples); i++ {
		strides = append(strides, samples[i].At.Dist(samples[i-noiseSpan].At.Vec)/noiseSpan)
	}
	scatter, interval, stride := max(scatterOf(samples), grainOf(samples)/2), max(median(intervals), 0.05), median(strides)
	pace := paceOf(samples)
	if scatter < min(cleanScatter, cleanShare*pace*interval) || stride > sparseStep {
		return samples, false
	}

	// The bandwidth that a Kalman smoother would settle on. A slow walker
	// gets more, or the noise that is left would add to their distance.
	noise := max(scatter, leastError)
	bandwidth := max(math.Pow(noise*noise*interval/(agility*pace*pace), 0.25), narrowest*noise/pace)

	smoothed := smooth(samples, bandwidth)
	kept := make([]therapy.Sample, 0, len(samples))
	for i, sample := range samples {
		if sample.AfterGap || sample.At.Dist(smoothed[i].At.Vec) < max(blunder, 5*scatter) {
			kept = append(kept, sample)
		}
	}
	if len(kept) < len(samples) {
		smoothed = smooth(kept, bandwidth)
	}
	return restoreCorners(kept, smoothed, bandwidth), true
}

// grainOf is the usual step, in metres, of a track that moves in jerks because its
// positions are rounded or repeated. It is 0 for any other.
func grainOf(samples []therapy.Sample) float64 {
	var jerks []float64
	moves := 0
	for i := 1; i < len(samples)-1; i++ {
		if step := samples[i].At.Dist(samples[i-1].At.Vec); step > 0 {
			moves++
			if samples[i+1].At == samples[i].At {
				jerks = append(jerks, step)
			}
		}
	}
	if len(jerks) < max(noiseSpan, moves/4) {
		return 0
	}
	return median(jerks)
}

// restoreCorners smooths what smoothing took away, and puts that back (Tukey's
// twicing). Noise cancels out of it. Corners and turns about do not, and
// without them a track is too short and its wrong turns too shallow.
func restoreCorners(samples, smoothed []therapy.Sample, bandwidth float64) []therapy.Sample {
	taken := slices.Clone(samples)
	for i := range taken {
		taken[i].At.Vec = samples[i].At.Sub(smoothed[i].At.Vec)
	}
	for i, corner := range smooth(taken, bandwidth) {
		smoothed[i].At.Vec = smoothed[i].At.Add(corner.At.Vec)
	}
	return smoothed
}

// smooth fits a straight line about each fix, weighting its neighbours by a
// bell curve in time. Unlike a plain mean, that does not shorten the ends.
func smooth(samples []therapy.Sample, bandwidth float64) []therapy.Sample {
	const mostNeighbours = 200 // each way, which bounds the work when a clock sticks
	smoothed := slices.Clone(samples)
	for i, centre := range samples {
		var weight, time, timeSq float64
		var place, placeTime geom.Vec
		for _, direction := range [2]int{-1, 1} {
			for j := i + max(direction, 0); j >= 0 && j < len(samples) && (j-i)*direction <= mostNeighbours; j += direction {
				t := (samples[j].Clock - centre.Clock) / bandwidth
				if math.Abs(t) > 3 {
					break
				}
				w, offset := math.Exp(-t*t/2), samples[j].At.Sub(centre.At.Vec)
				weight, time, timeSq = weight+w, time+w*t, timeSq+w*t*t
				place, placeTime = place.Add(offset.Scale(w)), placeTime.Add(offset.Scale(w*t))
			}
		}
		offset := place.Scale(1 / weight)
		if spread := weight*timeSq - time*time; spread > 1e-9 {
			offset = place.Scale(timeSq).Sub(placeTime.Scale(time)).Scale(1 / spread)
		}
		smoothed[i].At.Vec = centre.At.Add(offset)
	}
	return smoothed
}

// median sorts values, of which there is at least one.
func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
