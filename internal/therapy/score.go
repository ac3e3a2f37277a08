package therapy

// ScoreVersion names the definitions and thresholds behind the scores of every scene.
const ScoreVersion = 1

// Score is the measures that every scene has. A measure that is missing is nil, never 0.
type Score struct {
	Version      int      `json:"score_version"`
	EndedBy      *Ending  `json:"ended_by"`
	Duration     *float64 `json:"duration_s"`
	Distance     float64  `json:"distance_m"`
	Pauses       *int     `json:"pauses"`
	SicknessPeak *int     `json:"sickness_peak"`
	Effort
}

// Measure scores a whole track, to its last sample or event.
func Measure(track *Track) Score {
	score := Score{Version: ScoreVersion, EndedBy: new(ByInterruption), Duration: new(0.0), Pauses: new(0)}
	for i, sample := range track.Samples {
		*score.Duration = sample.Clock
		score.Distance += sample.At.Dist(track.Samples[max(i-1, 0)].At.Vec)
	}
	for _, event := range track.Events {
		*score.Duration = max(*score.Duration, event.Clock)
		switch event.Kind {
		case Ended:
			*score.EndedBy = Ending(event.Detail)
		case Paused:
			*score.Pauses++
		case Rated:
			score.SicknessPeak = Highest(score.SicknessPeak, event.Value)
		}
	}
	score.Effort = MeasureEffort(track, *score.Duration)
	return score
}

// Highest is the greater of a rating and the peak so far, which may be nil.
func Highest(peak *int, rating float64) *int {
	if peak != nil && *peak > int(rating) {
		return peak
	}
	return new(int(rating))
}
