package ride

import (
	"context"
	"sync"

	"pedal/behaviour/guide"
	"pedal/internal/scene/ride/present"
	"pedal/internal/session"
	"pedal/navigation/route"
)

// Rehearse works out the town's ways, and has the guide's lines spoken. The towns and the equipment keep both.
func (a *activity) Rehearse(ctx context.Context, s *session.Session) {
	var others sync.WaitGroup
	defer others.Wait()
	others.Go(func() { a.journey.CrowdWays() })
	config, lesson, err := a.brief(s)
	if err != nil || ctx.Err() != nil {
		return
	}
	if a.sheet.Person {
		others.Go(func() { a.journey.For(route.Walker) })
	}
	if speaker, err := guide.New(lesson); err == nil {
		present.RehearseLines(ctx, s, a.sheet.Book, allLines(config, speaker.Lines))
	}
}
