layout(binding = 3) uniform sampler2D source;

in vec2 uv;
out vec4 result;

void main() { result = vec4(textureLod(source, uv, 0.0).rgb, 1.0); }
