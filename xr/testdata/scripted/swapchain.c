// The swapchains of colour and depth, the mask, and what is submitted.

#include <math.h>

#include "runtime.h"

enum { IMAGES = 3 };

static struct chain {
	GLuint textures[IMAGES];
	uint32_t width, height, turn, index;
	bool acquired, waited, released;
} chains[2]; // colour, depth

#define CHAIN(handle) (&chains[NUMBER(handle) - 1])

static bool in_context(void) { return glXGetCurrentContext() == session.graphics.glxContext; }

void forget_swapchain(void) {
	for (int i = 0; i < 2; i++) glDeleteTextures(IMAGES, chains[i].textures);
	memset(chains, 0, sizeof chains);
}

XrResult EnumerateViewConfigurationViews(XrInstance instance, XrSystemId system, XrViewConfigurationType type, uint32_t capacity, uint32_t *count, XrViewConfigurationView *views) {
	LIST(2);
	for (int i = 0; i < 2; i++) views[i] = (XrViewConfigurationView){views[i].type, NULL, world.eye_width, 4096, world.eye_height, 4096, 1, 1};
	return XR_SUCCESS;
}

XrResult EnumerateSwapchainFormats(XrSession handle, uint32_t capacity, uint32_t *count, int64_t *formats) {
	LIST(world.format_count);
	memcpy(formats, world.formats, *count * sizeof *formats);
	return XR_SUCCESS;
}

XrResult CreateSwapchain(XrSession handle, const XrSwapchainCreateInfo *info, XrSwapchain *swapchain) {
	if (info->arraySize != 1 || info->sampleCount != 1) return XR_ERROR_FEATURE_UNSUPPORTED;
	*swapchain = HANDLE(XrSwapchain, info->usageFlags & XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT ? 2 : 1);
	struct chain *chain = CHAIN(*swapchain);
	bool offered = false;
	for (uint32_t i = 0; i < world.format_count; i++) offered |= world.formats[i] == info->format;
	REQUIRE(offered && in_context() && !chain->width, XR_ERROR_SWAPCHAIN_FORMAT_UNSUPPORTED);
	chain->width = info->width;
	chain->height = info->height;
	glCreateTextures(GL_TEXTURE_2D, IMAGES, chain->textures);
	for (int i = 0; i < IMAGES; i++) glTextureStorage2D(chain->textures[i], 1, info->format, info->width, info->height);
	return XR_SUCCESS;
}

XrResult EnumerateSwapchainImages(XrSwapchain swapchain, uint32_t capacity, uint32_t *count, XrSwapchainImageOpenGLKHR *images) {
	struct chain *chain = CHAIN(swapchain);
	LIST(IMAGES);
	for (int i = 0; i < IMAGES; i++) {
		REQUIRE(images[i].type == XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR, XR_ERROR_VALIDATION_FAILURE);
		images[i].image = chain->textures[i];
	}
	return XR_SUCCESS;
}

// Images come in no order, and blank, so that only one drawn in this frame shows anything.
XrResult AcquireSwapchainImage(XrSwapchain swapchain, const XrSwapchainImageAcquireInfo *info, uint32_t *index) {
	struct chain *chain = CHAIN(swapchain);
	REQUIRE(!chain->acquired && in_context(), XR_ERROR_CALL_ORDER_INVALID);
	chain->acquired = true;
	*index = chain->index = "2021100"[chain->turn++ % 7] - '0';
	return XR_SUCCESS;
}

XrResult WaitSwapchainImage(XrSwapchain swapchain, const XrSwapchainImageWaitInfo *info) {
	struct chain *chain = CHAIN(swapchain);
	REQUIRE(chain->acquired && !chain->waited && in_context(), XR_ERROR_CALL_ORDER_INVALID);
	if (world.timeouts > 0) return world.timeouts--, XR_TIMEOUT_EXPIRED;
	if (chain == chains) glClearTexImage(chain->textures[chain->index], 0, GL_RGBA, GL_FLOAT, NULL);
	chain->waited = true;
	return XR_SUCCESS;
}

XrResult ReleaseSwapchainImage(XrSwapchain swapchain, const XrSwapchainImageReleaseInfo *info) {
	struct chain *chain = CHAIN(swapchain);
	REQUIRE(chain->waited && in_context(), XR_ERROR_CALL_ORDER_INVALID);
	chain->acquired = chain->waited = false;
	chain->released = true;
	return XR_SUCCESS;
}

// peek logs what is stored in the middle of each eye, with no conversion.
static void peek(void) {
	const struct chain *chain = chains;
	float red[2][4];
	for (int eye = 0; eye < 2; eye++)
		glGetTextureSubImage(chain->textures[chain->index], 0, chain->width * (1 + 2 * eye) / 4, chain->height / 2, 0, 1, 1, 1, GL_RGBA, GL_FLOAT, sizeof red[eye], red[eye]);
	note("picture %f %f", red[0][0], red[1][0]);
	world.peek = 0;
}

// peek_depth logs the metres to what is in the middle of the first eye, and the red of its hidden corner.
static void peek_depth(const XrCompositionLayerDepthInfoKHR *info) {
	float depth, corner[4];
	glGetTextureSubImage(chains[1].textures[chains[1].index], 0, chains[1].width / 4, chains[1].height / 2, 0, 1, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, sizeof depth, &depth);
	glGetTextureSubImage(chains[0].textures[chains[0].index], 0, 0, 0, 0, 1, 1, 1, GL_RGBA, GL_FLOAT, sizeof corner, corner);
	note("depth %f %f", 1 / ((1 - depth) / info->nearZ + depth / info->farZ), corner[0]);
}

// The lenses hide each eye's lower left corner.
XrResult GetVisibilityMaskKHR(XrSession handle, XrViewConfigurationType type, uint32_t view, XrVisibilityMaskTypeKHR kind, XrVisibilityMaskKHR *mask) {
	REQUIRE(view < 2 && kind == XR_VISIBILITY_MASK_TYPE_HIDDEN_TRIANGLE_MESH_KHR, XR_ERROR_VALIDATION_FAILURE);
	mask->vertexCountOutput = mask->indexCountOutput = 3;
	if (!mask->vertexCapacityInput || !mask->indexCapacityInput) return XR_SUCCESS;
	memcpy(mask->vertices, (XrVector2f[]){{-1.1, -1.1}, {-0.5, -1.1}, {-1.1, -0.5}}, 3 * sizeof *mask->vertices);
	memcpy(mask->indices, (uint32_t[]){0, 1, 2}, 3 * sizeof *mask->indices);
	return XR_SUCCESS;
}

// steal does as SteamVR has done: it leaves another context current, or none, and dirties ours.
static void steal(void) {
	static GLXContext other;
	const XrGraphicsBindingOpenGLXlibKHR *ours = &session.graphics;
	glEnable(GL_SCISSOR_TEST);
	glScissor(0, 0, 1, 1);
	glDisable(GL_FRAMEBUFFER_SRGB);
	if (!other) other = glXCreateNewContext(ours->xDisplay, ours->glxFBConfig, GLX_RGBA_TYPE, NULL, True);
	glXMakeCurrent(ours->xDisplay, world.steal == 1 ? ours->glxDrawable : None, world.steal == 1 ? other : NULL);
}

XrResult EndFrame(XrSession handle, const XrFrameEndInfo *info) {
	REQUIRE(session.begun && in_context(), XR_ERROR_CALL_ORDER_INVALID);
	REQUIRE(info->displayTime == session.now, XR_ERROR_TIME_INVALID);
	if (world.refusals > 0) return world.refusals--, XR_ERROR_TIME_INVALID;
	session.begun = false;
	if (info->layerCount) {
		const XrCompositionLayerProjection *layer = (const void *)info->layers[0];
		REQUIRE(chains[0].released && layer->viewCount == 2, XR_ERROR_LAYER_INVALID);
		for (int eye = 0; eye < 2; eye++) {
			const XrQuaternionf q = layer->views[eye].pose.orientation;
			const XrRect2Di area = layer->views[eye].subImage.imageRect;
			REQUIRE(fabs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 0.01, XR_ERROR_POSE_INVALID);
			REQUIRE(area.offset.x + area.extent.width <= (int)chains[0].width && area.extent.height <= (int)chains[0].height, XR_ERROR_SWAPCHAIN_RECT_INVALID);
		}
		const XrCompositionLayerDepthInfoKHR *depth = layer->views[0].next;
		if (depth) {
			REQUIRE(chains[1].released && depth->minDepth < depth->maxDepth && depth->nearZ != depth->farZ, XR_ERROR_VALIDATION_FAILURE);
			if (world.refuse_depth) return XR_ERROR_RUNTIME_FAILURE;
			if (world.peek) peek_depth(depth);
		}
		if (world.peek) peek();
	}
	chains[0].released = chains[1].released = false;
	if (world.steal) steal();
	return XR_SUCCESS;
}
