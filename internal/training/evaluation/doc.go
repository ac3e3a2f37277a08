// Package evaluation rides simulated riders through obstacle courses on the real
// bicycle, to gather demonstrations for steering assistance and to judge it.
package evaluation
