package patients

import (
	"fmt"
	"io"

	"pedal/internal/record"
	"pedal/internal/therapy"
)

// Rated is a rating of sickness that was kept after a ride or visit.
type Rated struct {
	ID       int64 `json:"id"`
	Sickness int   `json:"sickness"`
}

// RateSickness keeps a rating for a session that is over. A second one corrects the first.
func RateSickness(store *record.Store, id int64, rating int) (Rated, error) {
	return Rated{id, rating}, store.RateSickness(id, float64(rating))
}

func (r Rated) WriteText(w io.Writer) {
	fmt.Fprintf(w, "Sickness after session %d is %d of %d. Rate it again to correct that.\n", r.ID, r.Sickness, therapy.WorstSickness)
}
