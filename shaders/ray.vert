// A corner given only by its direction from the eye, so the ground and the sky can be endless.
// Its inputs are RAY. With FAN they are FACE, and it makes what lies between the eye and each wall
// that ends the view: the ground before it, or the sky or the horizon over it.

uniform float height, glass;  // of a level surface

flat out vec4 level;    // x: its height, y: that from the eye, z: glass, w: 1 / sight
flat out vec2 ground_at;
flat out vec3 shade_at;
out vec3 ray;
out vec3 top_tint;  // means something only for a top, whose directions are its corners

#ifdef FAN
vec3 toward_corner(vec4 eye) {
    float wall_top = max(1.0 - eye.z, 1e-9);
#if defined(GROUND)
    return top > 0.5 ? vec3(0.0, 0.0, -1.0) : vec3(1.01 * position, -eye.z);
#elif defined(HORIZON)
    float skyline = (HORIZON_HEIGHT - eye.z * eye.w) * length(position);
    return vec3(position, top > 0.5 ? max(wall_top, skyline) : wall_top);
#else
    return top > 0.5 ? vec3(0.0, 0.0, 1.0) : vec3(1.01 * position, wall_top);
#endif
}
#endif

void main() {
    View camera = views[int(view)];
#ifdef FAN
    ray = ends_view > 0.5 ? toward_corner(camera.eye) : -camera.ahead.xyz;  // or else out of sight
#else
    ray = direction;
#endif
    level = vec4(height, height - camera.eye.z, glass, camera.eye.w);
    ground_at = camera.eye.xy;
    shade_at = camera.shade_place.xyz;
    top_tint = tint(camera, ray.xy);
    project(camera, ray);
}
