package navbench

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"pedal/internal/safefile"
	"pedal/navigation/avoid"
	"pedal/navigation/geom"
)

// CrowdOptions choose what Crowd runs.
type CrowdOptions struct {
	Scenario string // open, door or aisle
	Agents   int
	Rate     int // steps a second, a multiple of 10
	Seed     uint64
	Trace    string // CSV file to write, if any
	PNG      string // picture to write, if any
}

// Check says what is wrong with the options, if anything.
func (o CrowdOptions) Check() error {
	const fastest = 1000 // steps a second
	scenario, known := crowdScenarios[o.Scenario]
	switch {
	case !known:
		return fmt.Errorf("there is no scenario %q: use open, door or aisle", o.Scenario)
	case o.Agents < 1 || o.Agents > scenario.most:
		return fmt.Errorf("the %s scenario cannot take %d agents: give 1 to %d", o.Scenario, o.Agents, scenario.most)
	case o.Rate < samplesPerSecond || o.Rate > fastest || o.Rate%samplesPerSecond != 0:
		return fmt.Errorf("a rate of %d steps a second will not do: give a multiple of %d up to %d", o.Rate, samplesPerSecond, fastest)
	}
	return nil
}

// UsualAgents is how many agents a scenario is usually run with.
func UsualAgents(scenario string) int { return crowdScenarios[scenario].usual }

const (
	samplesPerSecond = 10
	overlapAllowed   = 0.05 // metres
)

// CrowdResult is what Crowd measured. Times and speeds leave out the warm-up.
type CrowdResult struct {
	Scenario     string  `json:"scenario"`
	Agents       int     `json:"agents"`
	Steps        int     `json:"steps"`
	Seconds      float64 `json:"duration_s"`
	StepMS       float64 `json:"step_ms"` // the mean, of avoidance alone
	StepMedianMS float64 `json:"step_p50_ms"`
	StepP99MS    float64 `json:"step_p99_ms"`
	Overlaps     int     `json:"overlaps"` // pairs more than 5 cm into each other, summed over all samples
	WorstOverlap float64 `json:"worst_overlap_m"`
	MeanSpeed    float64 `json:"mean_speed_mps"` // of those still on their way
	Arrived      int     `json:"arrived"`        // in the open, goals reached
	LongestStall float64 `json:"longest_stall_s"`
	Reversals    int     `json:"reversals"` // times that a moving body turned back from one sample to the next
}

// WriteText prints it for people.
func (b CrowdResult) WriteText(w io.Writer) {
	fmt.Fprintf(w, "%d agents, %s scenario, %.1f s in %d steps\n", b.Agents, b.Scenario, b.Seconds, b.Steps)
	fmt.Fprintf(w, "Step        %.3f ms (median %.3f, p99 %.3f)\n", b.StepMS, b.StepMedianMS, b.StepP99MS)
	fmt.Fprintf(w, "Overlaps    %d over 5 cm; the worst was %.1f cm\n", b.Overlaps, 100*b.WorstOverlap)
	fmt.Fprintf(w, "Mean speed  %.2f m/s\n", b.MeanSpeed)
	fmt.Fprintf(w, "Arrivals    %d; the longest stall was %.1f s, and there were %d sudden reversals\n", b.Arrived, b.LongestStall, b.Reversals)
}

// Crowd runs a crowd scenario on one thread.
func Crowd(o CrowdOptions) (CrowdResult, error) {
	if err := o.Check(); err != nil {
		return CrowdResult{}, err
	}
	scene, err := crowdScenarios[o.Scenario].build(o)
	if err != nil {
		return CrowdResult{}, err
	}
	run := &crowdRun{crowdScene: scene, options: o, lastVelocity: make([]geom.Vec, o.Agents)}
	if o.PNG != "" {
		run.picture = newCrowdPicture(scene)
	}
	if o.Trace == "" {
		err = run.play(nil)
	} else {
		err = safefile.Write(o.Trace, run.play)
	}
	if err == nil && o.PNG != "" {
		err = safefile.Write(o.PNG, run.picture.encode)
	}
	return run.result, err
}

type crowdRun struct {
	*crowdScene
	options CrowdOptions
	result  CrowdResult
	picture *crowdPicture

	stepMS       []float64
	speeds       int // how many are summed in result.MeanSpeed
	lastVelocity []geom.Vec
	positions    []geom.Vec // scratch
}

func (r *crowdRun) play(trace io.Writer) error {
	rate, result := r.options.Rate, &r.result
	if trace != nil {
		fmt.Fprintln(trace, "t_s,id,x_m,z_m,radius_m")
	}
	for sample, over := 0, false; !over; sample++ {
		result.Seconds = float64(sample) / samplesPerSecond
		if err := r.writeTrace(trace); err != nil {
			return err
		}
		r.direct()
		timed := result.Seconds >= r.warmUp
		r.measure(timed)
		over = result.Seconds >= r.limit || r.everyoneArrived()
		if r.picture != nil {
			r.picture.follow(r.crowdScene, over)
		}
		for step := 0; step < rate/samplesPerSecond && !over; step++ {
			start := time.Now()
			r.crowd.Step(1 / float64(rate))
			if timed {
				r.stepMS = append(r.stepMS, time.Since(start).Seconds()*1000)
			}
		}
	}
	slices.Sort(r.stepMS)
	result.Scenario, result.Agents, result.Steps, result.Arrived = r.options.Scenario, r.options.Agents, len(r.stepMS), r.arrivals
	for _, ms := range r.stepMS {
		result.StepMS += ms / float64(result.Steps)
	}
	result.StepMedianMS, result.StepP99MS = r.stepMS[result.Steps/2], r.stepMS[result.Steps*99/100]
	result.MeanSpeed /= float64(r.speeds)
	return nil
}

func (r *crowdRun) writeTrace(trace io.Writer) error {
	for i := 0; i < len(r.walkers) && trace != nil; i++ {
		p := r.crowd.Pos(avoid.ID(i))
		if _, err := fmt.Fprintf(trace, "%.1f,%d,%.3f,%.3f,%g\n", r.result.Seconds, i, p.X, p.Z, benchWalker.Radius); err != nil {
			return err
		}
	}
	return nil
}

// measure looks at one sample. It finds overlaps by a sweep of its own, so as not to trust what it checks.
func (r *crowdRun) measure(timed bool) {
	const moving = 0.1 // metres a second
	result := &r.result
	r.positions = r.positions[:0]
	for i := range r.walkers {
		id := avoid.ID(i)
		velocity, last := r.crowd.Velocity(id), r.lastVelocity[i]
		r.positions, r.lastVelocity[i] = append(r.positions, r.crowd.Pos(id).Vec), velocity
		if r.walkers[i].arrived {
			continue
		}
		result.LongestStall = max(result.LongestStall, r.crowd.Stalled(id))
		if min(velocity.Len(), last.Len()) > moving && velocity.Unit().Dot(last.Unit()) < -0.5 {
			result.Reversals++
		}
		if timed {
			result.MeanSpeed += velocity.Len()
			r.speeds++
		}
	}
	slices.SortFunc(r.positions, func(a, b geom.Vec) int { return cmp.Compare(a.X, b.X) })
	for i, p := range r.positions {
		for _, q := range r.positions[i+1:] {
			if q.X-p.X > 2*benchWalker.Radius {
				break
			}
			overlap := 2*benchWalker.Radius - p.Dist(q)
			result.WorstOverlap = max(result.WorstOverlap, overlap)
			if overlap > overlapAllowed {
				result.Overlaps++
			}
		}
	}
}
