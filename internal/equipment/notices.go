package equipment

// notices carry lines off the frame thread. Printing can wait for ever: a
// Windows terminal stops a program that writes while any of its text is selected.
type notices struct {
	lines   chan string // an empty one is answered on flushed
	flushed chan struct{}
}

func relayNotices(notify func(string)) *notices {
	const room = 64
	n := &notices{make(chan string, room), make(chan struct{})}
	go func() {
		for line := range n.lines {
			if line == "" {
				n.flushed <- struct{}{}
			} else {
				notify(line)
			}
		}
	}()
	return n
}

func (n *notices) post(line string) {
	select {
	case n.lines <- line:
	default:
	}
}

func (n *notices) flush() {
	n.lines <- ""
	<-n.flushed
}

func (n *notices) close() {
	n.flush()
	close(n.lines)
}
