// Package desktop owns GLFW: the thread that pumps its events, an OpenGL
// context on a hidden window, and a visible window that the context draws into.
//
// Dragging a window blocks the event thread on Windows. So only opening and
// closing wait for that thread; drawing and input never do.
package desktop
