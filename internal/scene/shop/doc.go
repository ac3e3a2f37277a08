// Package shop is the scene of a visit to the supermarket. It joins the packages below it to package
// session, and has the visits' part of reports and exports.
package shop
