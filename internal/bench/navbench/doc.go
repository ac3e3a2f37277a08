// Package navbench times grid searches and local avoidance, with no graphics.
package navbench
