// The patch of the shade map that one wall can darken. Its inputs are CASTER.

flat out vec4 ends;
flat out vec3 form;  // its size, and how soft a shadow's edge is
out vec2 spot;

const float END_REACH = 0.16;

void main() {
    vec2 along = normalize(wall.zw - wall.xy), across = vec2(-along.y, along.x);
    vec2 shadow = -normalize(sun.xy) * size.x / sun.w;
    vec2 cast_by = vec2(dot(shadow, along), dot(shadow, across));

    bool far_end = (gl_VertexID & 3) == 1 || (gl_VertexID & 3) == 2, left_side = (gl_VertexID & 2) != 0;
    float x = far_end ? max(cast_by.x, 0.0) + END_REACH : min(cast_by.x, 0.0) - END_REACH;
    float y = left_side ? max(cast_by.y + END_REACH, GLOOM_REACH) : min(cast_by.y - END_REACH, -GLOOM_REACH);
    spot = (far_end ? wall.zw : wall.xy) + x * along + y * across;
    ends = wall;
    form = vec3(size, 0.9 / density);
    vec2 texel = size.x > 0.0 ? spot * density : vec2(0.0);  // an open line casts nothing
    gl_ClipDistance[0] = texel.x;
    gl_ClipDistance[1] = texel.y;
    gl_ClipDistance[2] = patch_box.z - texel.x;
    gl_ClipDistance[3] = patch_box.w - texel.y;
    gl_Position = vec4(2.0 * (patch_box.xy + texel) / SHADE_SIDE - 1.0, 0.0, 1.0);
}
