#include "egl_linux.h"

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

static struct {
	PFNEGLGETPROCADDRESSPROC GetProcAddress;
	PFNEGLGETPLATFORMDISPLAYEXTPROC GetPlatformDisplayEXT;
	PFNEGLQUERYDEVICESEXTPROC QueryDevicesEXT;
	PFNEGLQUERYDEVICESTRINGEXTPROC QueryDeviceStringEXT;
	PFNEGLINITIALIZEPROC Initialize;
	PFNEGLBINDAPIPROC BindAPI;
	PFNEGLCREATECONTEXTPROC CreateContext;
	PFNEGLDESTROYCONTEXTPROC DestroyContext;
	PFNEGLMAKECURRENTPROC MakeCurrent;
} egl;

void *procAddress(const char *name) { return (void *)egl.GetProcAddress(name); }

#define LOAD(name) (egl.name = procAddress("egl" #name))

bool loadEGL(void) {
	void *library = dlopen("libEGL.so.1", RTLD_NOW);
	if (!library || !(egl.GetProcAddress = dlsym(library, "eglGetProcAddress"))) return false;
	LOAD(GetPlatformDisplayEXT), LOAD(QueryDevicesEXT), LOAD(QueryDeviceStringEXT);
	return LOAD(Initialize) && LOAD(BindAPI) && LOAD(CreateContext) && LOAD(DestroyContext) && LOAD(MakeCurrent);
}

static bool initialise(EGLenum platform, void *native, EGLDisplay *display) {
	*display = egl.GetPlatformDisplayEXT(platform, native, NULL);
	return *display != EGL_NO_DISPLAY && egl.Initialize(*display, NULL, NULL);
}

int listDisplays(EGLDisplay *displays, int capacity) {
	if (!egl.GetPlatformDisplayEXT) return 0;
	int count = 0;

	// NVIDIA answers only on the device platform. It comes first because Mesa,
	// installed beside it, would draw in software.
	EGLDeviceEXT devices[16];
	EGLint found = 0;
	if (egl.QueryDevicesEXT && egl.QueryDeviceStringEXT) egl.QueryDevicesEXT(16, devices, &found);
	for (int i = 0; i < found && count < capacity - 1; i++) {
		const char *extensions = egl.QueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
		if (extensions && strstr(extensions, "EGL_NV_device_cuda"))
			count += initialise(EGL_PLATFORM_DEVICE_EXT, devices[i], &displays[count]);
	}
	return count + initialise(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, &displays[count]);
}

EGLContext openContext(EGLDisplay display) {
	const EGLint attributes[] = {
		EGL_CONTEXT_MAJOR_VERSION, 4,
		EGL_CONTEXT_MINOR_VERSION, 5,
		EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
		EGL_NONE,
	};
	if (!egl.BindAPI(EGL_OPENGL_API)) return NULL;
	EGLContext context = egl.CreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
	if (context && !egl.MakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
		egl.DestroyContext(display, context);
		return NULL;
	}
	return context;
}

void closeContext(EGLDisplay display, EGLContext context) {
	egl.MakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
	egl.DestroyContext(display, context);
}
