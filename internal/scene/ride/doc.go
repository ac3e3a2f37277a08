// Package ride is the scene of a bike ride through a town. It joins the packages below it to package
// session.
package ride
