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
	scatter, interval, stride := scatterOf(samples), max(median(intervals), 0.05), median(strides)
	if scatter < cleanScatter || stride > sparseStep {
		return samples, false
	}

	// The bandwidth that a Kalman smoother would settle on. A slow walker
	// gets more, or the noise that is left would add to their distance.
	noise, speed := max(scatter, leastError), max(paceOf(samples), 0.5)
	bandwidth := max(math.Pow(noise*noise*interval/(agility*speed*speed), 0.25), narrowest*noise/speed)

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
