package speech

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

var styles = [...]struct {
	variant     string
	wordsPerMin int
}{Guide: {"+f3", 135}, Woman: {"+f2", 160}, Man: {"+m3", 160}, Announcer: {"+f4", 145}}

func withVoice(ctx context.Context, language string, voice Voice, work func(synthesizer) error) error {
	program, err := exec.LookPath("espeak-ng")
	if err != nil {
		return errors.New("there is no voice: install espeak-ng")
	}
	style := styles[voice]
	return work(func(text string) ([]byte, error) {
		ctx, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		const utf8 = "1"
		command := exec.CommandContext(ctx, program, "--stdin", "--stdout", "-b", utf8, "-v", language+style.variant, "-s", strconv.Itoa(style.wordsPerMin))
		command.Stdin = strings.NewReader(text + "\n")
		wav, err := command.Output()
		if err != nil {
			return nil, fmt.Errorf("espeak-ng could not speak %q (%w): install it again, with espeak-ng-data", language, err)
		}
		const rateOffset, headerSize = 24, 44
		if len(wav) < headerSize || !bytes.HasPrefix(wav, []byte("RIFF")) || binary.LittleEndian.Uint32(wav[rateOffset:]) != rate {
			return nil, fmt.Errorf("espeak-ng gave no sound at %d Hz: install it again", rate)
		}
		return wav[headerSize:], nil
	})
}
