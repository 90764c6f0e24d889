// Put before every vertex shader, after its inputs: the fields of viewer/render/vertices.py.
// Several frames may be painted at once, each into its own tile of the framebuffer.
//
// Only vertex shaders read this, and pass on what their pixels need: a software renderer would
// fetch a uniform again for every few pixels, at a tenth of the cost of the whole frame.

struct View {
    vec4 right, up, ahead;  // xyz: the camera's axes; right and up are scaled by the focal length
                            // w: the height of the tile as a share of all, and its middle
    vec4 eye;               // xy: where the ground texture lies, z: height, w: 1 / sight
    vec4 tinting;           // xy: the phase of the tint at the eye, z: its rate, w: its strength
    vec4 shade_place;       // xy: the eye on the shade map, z: its scale, w: 1.5 of its texels
};

layout(std140) uniform Views {
    View views[MOST_VIEWS];
};

// With z always 0 nothing is clipped for being near, however close the wall.
void project(View camera, vec3 p) {
    float x = dot(p, camera.right.xyz), y = dot(p, camera.up.xyz), w = dot(p, camera.ahead.xyz);
    gl_ClipDistance[0] = w + y;
    gl_ClipDistance[1] = w - y;
    gl_Position = vec4(x, y * camera.right.w + w * camera.up.w, 0.0, w);
}

// Warm to the east and cool to the west, green to the north and rose to the south.
vec3 tint(View camera, vec2 p) {
    vec2 wave = sin(camera.tinting.xy + camera.tinting.z * p) * camera.tinting.w;
    return 1.0 + wave.x * vec3(1.0, 0.1, -1.1) + wave.y * vec3(-0.6, 0.55, -0.3);
}
