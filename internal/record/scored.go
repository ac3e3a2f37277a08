package record

import (
	"encoding/json"
	"fmt"

	"pedal/internal/flatjson"
	"pedal/internal/record/database"
	"pedal/internal/therapy"
)

// Score is a scene's own measures. It is stored as JSON.
type Score any

// Scored is a session with its scene's score, which is nil while it is under way.
type Scored[S Score] struct {
	Session
	Score *S
}

// MarshalJSON puts the score's fields beside the session's.
func (s Scored[S]) MarshalJSON() ([]byte, error) {
	return flatjson.Marshal(s.Session, map[string]bool{"simulated": s.Simulated()}, s.Score)
}

// Decode reads a session's stored score.
func Decode[S Score](session Session) (Scored[S], error) {
	scored := Scored[S]{Session: session}
	if session.RawScore != nil && json.Unmarshal(session.RawScore, &scored.Score) != nil {
		return scored, fmt.Errorf("the score of session %d is damaged: bring back a backup with 'pedal restore FILE'", session.ID)
	}
	return scored, nil
}

// ListScored lists a patient's sessions in one scene, oldest first. One that was
// interrupted is measured from what was saved of it, so only one that is under way lacks a score.
func ListScored[S Score](store *Store, scene, code string, measure func(Session, *therapy.Track) (S, error)) ([]Scored[S], error) {
	sessions, err := store.sessionsIn(scene, code)
	if err != nil {
		return nil, err
	}
	list := []Scored[S]{}
	for _, session := range sessions {
		if session.State == Interrupted && session.RawScore == nil {
			if session.RawScore, err = scoreInterrupted(store, session.ID, measure); err != nil {
				return nil, err
			}
		}
		scored, err := Decode[S](session)
		if err != nil {
			return nil, err
		}
		list = append(list, scored)
	}
	return list, nil
}

func scoreInterrupted[S Score](store *Store, id int64, measure func(Session, *therapy.Track) (S, error)) (json.RawMessage, error) {
	session, track, err := store.SessionAndTrack(id)
	if err != nil {
		return nil, err
	}
	score, err := measure(session, track)
	if err != nil {
		return nil, err
	}
	// Keeping it only saves work, and a full disk must not hide the record.
	_, _ = store.writer.Exec(`UPDATE rides SET state = 'interrupted', score = ? WHERE id = ? AND score IS NULL`, database.JSON(&score), id)
	return json.Marshal(score)
}

// SessionAndTrack reads all that a session is scored from.
func (s *Store) SessionAndTrack(id int64) (Session, *therapy.Track, error) {
	session, err := s.Session(id)
	if err != nil {
		return session, nil, err
	}
	track, err := s.Track(id)
	return session, track, err
}
