package scoring

// The thresholds behind every score, in metres and seconds. They are our own,
// and not clinically validated. Changing one changes therapy.ScoreVersion.
const (
	wrongTurnDepth = 10 // beyond the edge of the route's street
	// Where the map shows no way at all, an excursion must go this deep to be a
	// wrong turn, since GPS drift does the same.
	pathlessDepth  = 25
	excursionDepth = 2 // less is a wobble, and no time off the route

	reversalDistance = 20

	hesitationSpeed = 0.3
	hesitationTime  = 2
	junctionReach   = 15

	deviationSpacing = 1
	pedallingSpeed   = 0.1 // of the wheel
)
