// Package database opens, queries and copies SQLite files, and sorts their failures into damage and the rest.
// It knows no table. Every connection that can write keeps the checksums of package rowsum true.
package database
