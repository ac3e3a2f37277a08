#include <stdbool.h>

#define EGL_NO_X11
#define EGL_EGL_PROTOTYPES 0
#include <EGL/egl.h>
#include <EGL/eglext.h>

// loadEGL opens the library. The others need it to have succeeded.
bool loadEGL(void);
// listDisplays initialises every display that needs no screen, best first.
int listDisplays(EGLDisplay *displays, int capacity);
// openContext returns a current OpenGL 4.5 core context, or NULL.
EGLContext openContext(EGLDisplay display);
void closeContext(EGLDisplay display, EGLContext context);
void *procAddress(const char *name);
