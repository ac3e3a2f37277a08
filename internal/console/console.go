package console

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"pedal/internal/datafolder"
	"pedal/internal/equipment"
	"pedal/internal/record"
	"pedal/internal/session"
	"pedal/internal/towns"
)

// Options set a console up.
type Options struct {
	Store  *record.Store
	Scenes session.Scenes
	Listen string // a loopback address and port; port 0 picks one
	Seed   uint64
	// Program is the pedal program that does heavy work; empty for this one.
	Program   string
	Equipment equipment.Options
}

// Console serves the operator's page.
type Console struct {
	store         *record.Store
	scenes        session.Scenes
	data, program string
	seed          uint64
	listener      net.Listener
	key           string
	scratch       string // uploads and downloads pass through this folder
	release       func() // the claim on the data folder
	with          equipment.Options

	// Serve sets these.
	station *session.Station
	quit    func()
	found   findings

	mux          *http.ServeMux
	patterns     []string
	jobs         jobs
	dailyTrouble atomic.Pointer[string] // why the last daily backup failed, or what it lacks
	// editing makes one step of checking a form's version and saving it.
	editing sync.Mutex
	towns   towns.Cache
	draft   routeDraft
}

// routes lists every part of the page.
func (c *Console) routes() {
	c.townRoutes()
	c.routeRoutes()
	c.layoutRoutes()
	c.frameRoutes()
	c.downloadRoutes()
	c.todayRoutes()
	c.liveRoutes()
	c.patientRoutes()
	c.planRoutes()
	c.supermarketRoutes()
	c.reviewRoutes()
	c.recordRoutes()
	c.equipmentRoutes()
}

// Running is Open's error when this account has a console on the records already.
type Running = datafolder.ConsoleRunning

// Open starts listening. Requests wait until Serve is called, which must follow.
func Open(o Options) (_ *Console, err error) {
	c := &Console{store: o.Store, scenes: o.Scenes, data: o.Store.Dir(), program: o.Program, seed: o.Seed, with: o.Equipment, key: rand.Text(), mux: http.NewServeMux()}
	if c.program == "" {
		if c.program, err = os.Executable(); err != nil {
			return nil, err
		}
	}

	if c.listener, err = listenOnLoopback(o.Listen); errors.As(err, new(*net.OpError)) {
		// The port may be the running console's own.
		release, running := datafolder.ClaimConsole(c.data, "")
		if running == nil {
			release()
		}
		return nil, cmp.Or(running, err)
	} else if err != nil {
		return nil, err
	}
	if c.release, err = datafolder.ClaimConsole(c.data, c.Address()); err != nil {
		c.listener.Close()
		return nil, err
	}
	if c.scratch, err = freshScratch(c.data); err != nil {
		c.listener.Close()
		c.release()
		return nil, err
	}
	c.routes()
	return c, nil
}

// freshScratch also removes what a console that was killed left behind.
func freshScratch(data string) (string, error) {
	parent := filepath.Join(data, datafolder.PassingFolder)
	if err := errors.Join(os.RemoveAll(parent), os.Mkdir(parent, 0o770)); err != nil {
		return "", fmt.Errorf("cannot prepare %s: %w", parent, err)
	}
	return datafolder.PrivateTempDir(parent)
}

// Address opens the console in a browser. It holds the key.
func (c *Console) Address() string {
	return "http://" + c.listener.Addr().String() + "/?key=" + c.key
}

// Serve answers requests until ctx ends, and then ends whatever is under way.
func (c *Console) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer c.release()
	c.jobs.ctx, c.quit, c.station = ctx, stop, session.OpenStation(c.store, c.with)
	c.jobs.running.Go(func() { c.backUpDaily(ctx) })
	server := &http.Server{
		Handler:           c.guard(c.mux),
		BaseContext:       func(net.Listener) context.Context { return context.WithValue(ctx, dataKey{}, c.data) },
		ReadHeaderTimeout: 30 * time.Second,
		MaxHeaderBytes:    64 << 10,
	}
	context.AfterFunc(ctx, func() { server.Close() })
	err := server.Serve(c.listener)
	stop()
	c.station.Close()
	c.jobs.running.Wait()
	if errors.Is(err, http.ErrServerClosed) {
		err = nil
	}
	return errors.Join(err, os.RemoveAll(filepath.Dir(c.scratch)))
}
