#define VARYING out
#include "figure.glsl"
#include "stereo.glsl"
#include "placed.glsl"

void main() {
    mat4 posed = pose();
    int eye = whichEye();
    point.position = placePoint(posed);
    point.rest = aPosition;
    point.uv = aUV;
    point.shares = aRange;
    point.normal = placeNormal(posed);
    point.colour = fromSRGB(aColour.rgb) * fromSRGB(tint().rgb);
    point.materialFigureEye = uvec3(aMaterial, aCascadeFigure.y, eye);
    emit(frame.toClip[eye] * vec4(point.position, 1.0));
}
