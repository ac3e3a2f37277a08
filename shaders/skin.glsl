// What sets one figure apart from others of its mesh; render.figureBlock is its twin.

struct Figure {
    uint firstJoint;
    uint palette[7];
    uint expression; // a mesh.Expression
    uint traits;     // a mesh.Traits
};
layout(std430, binding = 3) readonly buffer Figures { Figure figures[]; };
