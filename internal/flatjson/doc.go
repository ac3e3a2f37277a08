// Package flatjson writes several values as one JSON object, so that a scene can add fields of its own
// to a result that all scenes share.
package flatjson
