layout(location = 0) uniform vec4 crop; // the source's low corner and size, 0 to 1

out vec2 uv;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    uv = crop.xy + crop.zw * corner;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
