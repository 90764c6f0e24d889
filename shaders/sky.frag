in vec3 ray;

uniform sampler2D image;  // of clouds

out vec4 pixel;

void main() {
    vec3 way = normalize(ray);
    float rise = clamp(1.04 * way.z - 0.04, 0.0, 1.0);  // pure haze behind the farthest walls
    float low = (1.0 - rise) * (1.0 - rise);
    vec3 colour = mix(zenith.rgb, haze.rgb, low * low);

    float toward_sun = max(dot(way, sun.xyz), 0.0);
    float glow = toward_sun * toward_sun;
    glow *= glow;
    glow *= glow * glow;
    colour += vec3(0.3, 0.24, 0.1) * glow * glow + clamp((toward_sun - 0.9988) * 2500.0, 0.0, 1.0);
#ifdef CLOUDY
    vec2 cloud = texture(image, 0.21 * way.xy / (way.z + 0.22)).rg;  // cover, and how well lit
    vec3 cloud_colour = mix(0.5 * haze.rgb + vec3(0.31, 0.33, 0.38), vec3(1.0, 0.99, 0.96), cloud.g);
    colour = mix(colour, cloud_colour, cloud.r * min(6.0 * rise, 1.0));
#endif
    pixel = vec4(colour, 1.0);
}
