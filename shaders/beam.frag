// The beam looks round because it is as bright as the sight line passes near its axis.
in vec3 place;
flat in vec4 column;
flat in float sight;

out vec4 pixel;

void main() {
    vec2 way = normalize(place.xy);
    float miss = (way.x * column.y - way.y * column.x) / column.z;
    float body = max(1.0 - miss * miss, 0.0);
    float core = body * body * body * body;
    float fading = 1.0 - smoothstep(0.05, 1.0, place.z / column.w);
    fading *= fading;  // a long tail, since looking up or down shortens it
    // Its foot is lost in the haze with the walls, so a far beam rises gently out of that.
    float away = length(column.xy);
    fading *= mix(1.0, smoothstep(1.0, 1.0 + 0.1 * away, place.z), smoothstep(0.7, 1.0, away / sight));
    float distant = smoothstep(1.5, 7.0, length(column.xy) / column.z);  // it clears as one steps in
    vec3 colour = mix(vec3(1.0, 0.62, 0.08), vec3(1.0, 0.97, 0.75), core * core);
    pixel = vec4(colour, (0.55 * body * body + 0.35 * core) * fading * distant);
}
