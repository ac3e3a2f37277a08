// Package sessionpages is the console's Today, which starts a session, and Live, which follows it.
package sessionpages
