// Package recordpages is the console's review of what was recorded, with reports, exports and backups.
package recordpages
