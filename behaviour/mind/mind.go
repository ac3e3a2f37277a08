package mind

// State is one entry of a Chart. Any of its functions may be nil.
type State[S ~uint8, A any] struct {
	Name string
	// In is the state that holds this one. Its Step runs first, and may overrule.
	In    S
	Enter func(A)
	// Step returns the state to change to, or 0 to stay.
	Step func(A) S
	Exit func(A)
}

// Chart lists the states of actors of type A, indexed by S. Index 0 is no
// state: it holds the outermost ones, and is where a new Mind starts.
type Chart[S ~uint8, A any] []State[S, A]

// Mind is where one actor is in a Chart.
type Mind[S ~uint8] struct {
	State   S
	Elapsed float64 // seconds in State
}

// Step runs the actor's states from the outermost in, until one asks for a change.
func (c Chart[S, A]) Step(m *Mind[S], actor A, dt float64) {
	m.Elapsed += dt
	if next := c.step(m.State, actor); next != 0 {
		c.Go(m, actor, next)
	}
}

func (c Chart[S, A]) step(s S, actor A) S {
	if s == 0 {
		return 0
	}
	if next := c.step(c[s].In, actor); next != 0 || c[s].Step == nil {
		return next
	}
	return c[s].Step(actor)
}

// Go changes state, leaving and entering only the states that the two do not
// share. Going to the present state starts it afresh; going to 0 leaves them all.
func (c Chart[S, A]) Go(m *Mind[S], actor A, to S) {
	shared := m.State
	for ; shared != 0 && (shared == to || !c.Within(to, shared)); shared = c[shared].In {
		if exit := c[shared].Exit; exit != nil {
			exit(actor)
		}
	}
	*m = Mind[S]{State: to}
	c.enter(to, shared, actor)
}

func (c Chart[S, A]) enter(s, shared S, actor A) {
	if s == shared {
		return
	}
	c.enter(c[s].In, shared, actor)
	if c[s].Enter != nil {
		c[s].Enter(actor)
	}
}

// Within reports whether s is outer, or lies inside it.
func (c Chart[S, A]) Within(s, outer S) bool {
	for s != outer && s != 0 {
		s = c[s].In
	}
	return s == outer
}
