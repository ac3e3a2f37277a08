package safefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with what fill writes. If anything fails,
// the old file stays as it was. Only its owner can read the new one, since a
// map, a picture or a track can give away where a patient lives.
func Write(path string, fill func(io.Writer) error) error {
	if err := replace(path, fill); err != nil {
		return unwritable(path, err)
	}
	return nil
}

func unwritable(path string, err error) error {
	return fmt.Errorf("cannot write %s: %w; check that its folder exists, is yours and has room", path, Cause(err))
}

func replace(path string, fill func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	// A device or a pipe, such as /dev/stdout, must be written and not replaced.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(writeBuffered(file, fill), file.Close())
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".pedal-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	makePrivate(file.Name())
	if err := errors.Join(writeBuffered(file, fill), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func writeBuffered(file *os.File, fill func(io.Writer) error) error {
	buffer := bufio.NewWriter(file)
	if err := fill(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// Cause drops the path from an error whose message will name a better one.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
