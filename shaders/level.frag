// Anything level: the ground, or the tops of walls.
in vec3 ray, top_tint;
flat in vec4 level;
flat in vec2 ground_at;
flat in vec3 shade_at;

uniform sampler2D image, shade_map;

out vec4 pixel;

void main() {
    float height = level.x, glass = level.z;
    vec3 p = ray * (level.y / min(ray.z, -1e-9));
#ifdef DISTANCE
    pixel = vec4(length(p));
#else
    vec3 colour = texture(image, (p.xy + ground_at) / GROUND_TILE).rgb;
    float sunny = 1.0;
#ifdef SHADED
    vec4 shade = texture(shade_map, shade_at.xy + shade_at.z * p.xy);
#endif
#if defined(GROUND) && defined(SHADED)
    sunny -= shade.r;
    colour *= 1.0 - 0.62 * shade.a;
#elif defined(SHADED)
    sunny = clamp((height - shade.g) * 14.0 + 0.75, 0.0, 1.0);
#endif
#ifndef GROUND
    colour = mix(colour * top_tint, 1.1 * GLASS, 0.85 * glass);
#endif
    colour *= ambient.rgb + sunlight.rgb * sunny;
    pixel = vec4(through_air(colour, p.xy * level.w), 1.0 - 0.45 * glass);
#endif
}
