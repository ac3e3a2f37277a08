package ride

import (
	"context"

	"pedal/behaviour/guide"
	"pedal/internal/scene/ride/present"
	"pedal/internal/session"
	"pedal/navigation/route"
)

// Rehearse works out the town's ways, the guide's speech and the scenery, each of which has its own cache.
// The scenery comes last, since what is built of it is lost if Start cuts it short.
func (a *activity) Rehearse(ctx context.Context, s *session.Session) {
	defer a.journey.CrowdWays() // which Prepare began
	config, lesson, err := a.brief(s)
	if err != nil || ctx.Err() != nil {
		return
	}
	if a.sheet.Person {
		a.journey.For(route.Walker)
	}
	if speaker, err := guide.New(lesson); err == nil {
		present.RehearseLines(ctx, s, a.sheet.Book, allLines(config, speaker.Lines))
	}
	present.RehearseScenery(ctx, s, a.mapped)
}
