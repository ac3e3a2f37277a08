// What surface.vert hands on. Each stage defines VARYING as in or out.

VARYING Point {
    vec3 position; // local
    vec2 uv;
    centroid vec3 normal;
    centroid vec4 colour;
    centroid float openSky;
    flat uvec3 materialStyleEye;
    flat vec2 range;
} point;
