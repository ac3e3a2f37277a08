package therapy

import (
	"testing"

	"pedal/device/action"
	"pedal/internal/sim"
)

// quiz asks a new question after each answer.
type quiz struct {
	*Supervisor
	answers int
	now     sim.Snapshot
}

func (q *quiz) Obey(Order)              { q.answers++ }
func (q *quiz) Poll(*action.State)      {}
func (q *quiz) Step(*action.State)      { q.Question = string(rune('a' + q.answers)) }
func (q *quiz) Snapshot() *sim.Snapshot { return &q.now }

// The console's own check cannot catch these: both are queued before the frame thread takes the first.
func TestAnOrderSentTwiceIsObeyedOnce(t *testing.T) {
	q := &quiz{Supervisor: NewSupervisor(Rules{})}
	q.Director = q
	q.Start()
	send := func(orders ...Order) {
		for _, order := range orders {
			if err := q.Send(order); err != nil {
				t.Fatal(err)
			}
		}
		for range 3 {
			q.Supervisor.Step(&action.State{})
		}
	}
	send()
	first := q.Revision
	send(Order{Name: Answer, Revision: first}, Order{Name: Answer, Revision: first})
	if q.answers != 1 {
		t.Errorf("%d questions were answered", q.answers)
	}

	send(Order{Name: Pause, Revision: first})
	resume := Order{Name: Resume, Revision: q.Revision}
	send(resume)
	if q.Pause != 0 {
		t.Error("it did not go on")
	}
	send(Order{Name: Sickness, Value: pauseSickness})
	send(resume)
	if q.Pause == 0 {
		t.Error("going on from one pause ended the next")
	}

	send(Order{Name: Stop, Revision: first}, Order{Name: Stop, Revision: first})
	if q.Ending != ByOperator || q.Done {
		t.Errorf("two old Stops left the ending %q, and done %v", q.Ending, q.Done)
	}
	send(Order{Name: Stop, Revision: q.Revision})
	if !q.Done {
		t.Error("a Stop after the end did not skip the farewell")
	}
}
