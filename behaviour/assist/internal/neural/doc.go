// Package neural is a small fully connected network: ReLU inside, one sigmoid
// out, trained by Adam with dropout. Its arithmetic is gonum's.
package neural
