// An upright face, or as much of it as lies in one layer. Its inputs are FACE.

uniform vec2 layer;  // the heights of its bottom and top
uniform float glass; // 1 when half-walls are see-through

out vec3 place;      // xy from the eye as a share of sight, z above the ground
out vec3 from_eye;
out vec2 uv, shade_uv;
out vec3 unlit;      // the light on it in shadow
flat out vec3 boost; // and what the sun adds, as a share of that
flat out vec4 wash;  // a colour that replaces some of the texture
flat out vec2 sheet; // x: which image of the array, y: opacity

void main() {
    View camera = views[int(view)];
    float width = length(edge);
    vec2 normal = vec2(edge.y, -edge.x) / width;
    bool is_half = kind == HALF, is_picture = kind == PICTURE;

    vec2 span = is_picture ? PICTURE_MIDDLE + vec2(-0.5, 0.5) * width : vec2(0.0, is_half ? HALF_HEIGHT : 1.0);
    float z = clamp(top > 0.5 ? span.y : span.x, layer.x, layer.y);

    uv = vec2(along / 2.0, span.y - z);
    if (is_picture) {
        vec2 tile = vec2(mod(variant, ATLAS.x), mod(floor(variant / ATLAS.x), ATLAS.y));
        uv = (tile + vec2(along, span.y - z) / width) / ATLAS;
    }
    float see_through = is_half ? glass : 0.0;
    sheet = vec2(is_picture, 1.0 - 0.62 * see_through);
    wash = order_tint.a > 0.0 ? order_tint : vec4(GLASS, 0.82 * see_through);

    // Some light comes from across the sun's path, so that no two directions look alike.
    vec2 to_sun = normalize(sun.xy);
    float facing = dot(normal, to_sun), sideways = dot(normal, vec2(to_sun.y, -to_sun.x));
    vec3 sky_light = ambient.rgb * (1.0 + 0.05 * facing + 0.09 * sideways + (is_picture ? 0.2 : 0.0));
    unlit = max(sky_light, 0.01) * (is_picture ? vec3(1.0) : tint(camera, position));
    boost = sunlight.rgb * sqrt(max(facing, 0.0)) * (is_picture ? 0.45 : 1.0) / max(sky_light, 0.01);

    place = vec3(position * camera.eye.w, z);
    from_eye = vec3(position, z - camera.eye.z);
    shade_uv = camera.shade_place.xy + camera.shade_place.z * (position + normal * camera.shade_place.w);
    project(camera, from_eye);
}
