// What figure.vert hands on. Each stage defines VARYING as in or out.

VARYING Point {
    vec3 position; // local
    vec3 rest;     // model space, before skinning
    vec2 uv;
    centroid vec3 normal;
    centroid vec3 colour;
    flat vec2 shares; // of a pixel's samples, between which a fading figure shows
    flat uvec3 materialFigureEye;
} point;
