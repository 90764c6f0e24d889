// Put before every shader. Positions are in wall heights, measured from the eye.
// There is no depth buffer: what is painted later simply covers what was painted before.
//
// Before this come the sun, the theme's colours and the other constants of viewer/gl/constants.py.
// After it come a vertex shader's inputs, which are the fields of viewer/render/vertices.py.
// Frame is for vertex shaders, which pass on what their pixels need: a software renderer would
// fetch a uniform again for every few pixels, at a tenth of the cost of the whole frame.

layout(std140) uniform Frame {
    vec4 right, up, ahead;  // the camera's axes; right and up are scaled by the focal length
    vec4 eye;               // xy: where the ground texture lies, z: height, w: 1 / sight
    vec4 tinting;           // xy: the phase of the tint at the eye, z: its rate, w: its strength
    vec4 shade_place;       // xy: the eye on the shade map, z: its scale, w: 1.5 of its texels
};

const float GLOOM_REACH = 0.42;  // how far from a wall it darkens the ground

// With z always 0 nothing is clipped for being near, however close the wall.
vec4 project(vec3 p) {
    return vec4(dot(p, right.xyz), dot(p, up.xyz), 0.0, dot(p, ahead.xyz));
}

// 1 at the eye, falling to 0 at the limit of sight, where all has the colour of the horizon.
float clearness(vec2 in_sights) {
    float near = max(1.0 - dot(in_sights, in_sights), 0.0);
    return near * near;
}

// Mist tells near from far within a few rooms. Where it is black, the compiler drops it.
vec3 through_air(vec3 colour, vec2 in_sights) {
    float away = dot(in_sights, in_sights);
    return mix(haze.rgb, colour + mist * (1.0 - colour) * (away / (away + 0.035)), clearness(in_sights));
}

// Warm to the east and cool to the west, green to the north and rose to the south.
vec3 tint(vec2 p) {
    vec2 wave = sin(tinting.xy + tinting.z * p) * tinting.w;
    return 1.0 + wave.x * vec3(1.0, 0.1, -1.1) + wave.y * vec3(-0.6, 0.55, -0.3);
}

vec2 on_shade_map(vec2 p) {
    return shade_place.xy + shade_place.z * p;
}
