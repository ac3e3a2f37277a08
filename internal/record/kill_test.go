package record

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"strconv"
	"testing"
	"time"

	"pedal/internal/testenv"
	"pedal/internal/therapy"
)

// victimFolder turns the test program into a ride that waits to be killed.
const victimFolder = "PEDAL_TEST_VICTIM"

func TestMain(m *testing.M) {
	if dir := os.Getenv(victimFolder); dir != "" {
		rideUntilKilled(dir)
		return
	}
	m.Run()
}

// rideUntilKilled prints the ride's number, and then how many samples it has made.
func rideUntilKilled(dir string) {
	r := must(must(Open(dir)).Begin(rideOf(""), Recording{}))
	fmt.Println(r.ID())
	clock := time.Tick(time.Second / therapy.SampleRate)
	for i := range 600 * therapy.SampleRate {
		r.Sample(sampleAt(i))
		fmt.Println(i + 1)
		<-clock
	}
}

// killRide returns the ride's number, or 0 if it had not begun, and the samples that it made.
func killRide(t *testing.T, dir string, wait func(begun func())) (id int64, made int) {
	victim := testenv.Command(t, must(os.Executable()))
	victim.Env, victim.Stderr = append(os.Environ(), victimFolder+"="+dir), os.Stderr
	lines := bufio.NewScanner(must(victim.StdoutPipe()))
	ok(victim.Start())
	begun := func() {
		if id == 0 && lines.Scan() {
			id = must(strconv.ParseInt(lines.Text(), 10, 64))
		}
	}
	wait(begun)
	victim.Process.Kill()
	for begun(); lines.Scan(); {
		made = must(strconv.Atoi(lines.Text()))
	}
	victim.Wait()
	if victim.ProcessState.ExitCode() == 2 {
		t.Fatal("the ride failed by itself")
	}
	return id, made
}

func TestKillsLeaveSoundRecords(t *testing.T) {
	kills, longest, long := 6, 700*time.Millisecond, testenv.Long()
	if long {
		kills, longest = 50, 3*time.Second
	}
	dir, random, worst := t.TempDir(), rand.New(rand.NewPCG(1, 2)), 0
	for kill := range kills {
		id, made := killRide(t, dir, func(begun func()) {
			switch kill % 6 {
			case 0: // while it opens, or first makes, the records
				time.Sleep(time.Duration(random.Int64N(int64(40 * time.Millisecond))))
			case 1: // once something is surely saved
				begun()
				s := open(t, dir)
				defer s.Close()
				riding := must(s.Sessions(""))
				until(t, "a save", func() bool { return len(must(s.Track(riding[len(riding)-1].ID)).Samples) > 0 })
			default:
				begun()
				time.Sleep(time.Duration(random.Int64N(int64(longest))))
			}
		})
		s := open(t, dir)
		if err := verify(s.writer); err != nil {
			t.Fatalf("after kill %d: %v", kill, err)
		}
		if id > 0 {
			track := must(s.Track(id))
			if state := must(s.Session(id)).State; state != Interrupted || !reflect.DeepEqual(track, trackOf(len(track.Samples))) {
				t.Errorf("after kill %d the ride is %s, or its track is not the start of the true one", kill, state)
			}
			worst = max(worst, made-len(track.Samples))
		}
		ok(s.Close())
	}
	lost := float64(worst) / therapy.SampleRate
	t.Logf("%d kills lost at most %.2f s", kills, lost)
	// The loss depends on the machine's load, so only the long run judges it.
	if long && lost > 1 {
		t.Error("that is over a second")
	}
}
