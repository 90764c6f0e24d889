// Put before every shader. Positions are in wall heights, measured from the eye.
// There is no depth buffer: what is painted later simply covers what was painted before.
//
// Before this come the sun, the theme's colours and the other constants of viewer/gl/constants.py.

const float GLOOM_REACH = 0.42;  // how far from a wall it darkens the ground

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
