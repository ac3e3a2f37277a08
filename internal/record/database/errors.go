package database

import (
	"errors"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// These say why a file cannot be used. The caller has the words for it.
var (
	ErrDamaged = errors.New("damaged")
	ErrNewer   = errors.New("newer")
	ErrForeign = errors.New("foreign")
)

// Code is SQLite's primary result code, or SQLITE_OK for an error that is not SQLite's.
func Code(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return codes.SQLITE_OK
}

// IsDamage reports whether an error comes of a damaged file.
func IsDamage(err error) bool {
	code := Code(err)
	return errors.Is(err, ErrDamaged) || code == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB
}

// AsDamage is for the error of a statement that only a damaged file or a failing disk can refuse.
func AsDamage(err error) error {
	switch Code(err) {
	case codes.SQLITE_ERROR, codes.SQLITE_CONSTRAINT, codes.SQLITE_MISMATCH, codes.SQLITE_TOOBIG, codes.SQLITE_FORMAT:
		return ErrDamaged
	}
	return err
}

// DamagedUnless makes an error of a check that failed.
func DamagedUnless(sound bool, err error) error {
	if err == nil && !sound {
		return ErrDamaged
	}
	return err
}

// IsDiskFailure reports whether an error comes of a disk that is full or failing.
func IsDiskFailure(err error) bool {
	return Code(err) == codes.SQLITE_FULL || Code(err) == codes.SQLITE_IOERR
}
