// One wall's part of the shade map, a plan of the light that walls and ground both look up.
// r: shadow on the ground; g: the height below which it is shadow; a: gloom from walls close by.
// Of r and g the largest value is kept; a is summed, which makes inner corners darker.
flat in vec4 ends;
flat in vec3 form;
in vec2 spot;

out vec4 pixel;

void main() {
    vec2 a = ends.xy - spot, b = ends.zw - spot, along = normalize(b - a);
    float off = abs(along.x * a.y - along.y * a.x);
    float near = max(1.0 - off * off / (GLOOM_REACH * GLOOM_REACH), 0.0);
    float beside = smoothstep(-0.13, 0.13, dot(b, along)) - smoothstep(-0.13, 0.13, dot(a, along));

    // Seen along the sun's bearing: how far to the side the wall is, and how far ahead.
    vec2 bearing = normalize(sun.xy), side = vec2(bearing.y, -bearing.x);
    float a_side = dot(a, side), b_side = dot(b, side);
    float share = clamp(a_side / (a_side - b_side + 1e-9), 0.0, 1.0);
    vec2 met = mix(a, b, share);
    float ahead = dot(met, bearing), softness = form.z;
    float cover = 1.0 - smoothstep(form.y - softness, form.y + softness, abs(dot(met, side)));
    float height = ahead > 0.0 ? form.x - max(ahead - form.y, 0.0) * sun.w : 0.0;

    float on_ground = cover * smoothstep(-0.04, 2.0 * softness * sun.w, height);
    pixel = vec4(on_ground, cover * height, 0.0, 0.5 * near * near * near * beside);
}
