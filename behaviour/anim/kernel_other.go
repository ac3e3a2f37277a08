//go:build !amd64

package anim

var mix, toModel, multiply = mixPlain, toModelPlain, multiplyPlain
