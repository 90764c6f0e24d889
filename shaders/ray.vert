// A corner given only by its direction from the eye, so the ground and the sky can be endless.
// Its inputs are RAY.

uniform float height, glass;  // of a level surface

flat out vec4 level;    // x: its height, y: that from the eye, z: glass, w: 1 / sight
flat out vec2 ground_at;
flat out vec3 shade_at;
out vec3 ray;
out vec3 top_tint;  // means something only for a top, whose directions are its corners

void main() {
    level = vec4(height, height - eye.z, glass, eye.w);
    ground_at = eye.xy;
    shade_at = shade_place.xyz;
    ray = direction;
    top_tint = tint(direction.xy);
    gl_Position = project(direction);
}
