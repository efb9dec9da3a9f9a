// An ordinary shader. A doll is one picture, so it flashes as one.
shader_type canvas_item;

void fragment() {
	COLOR.rgb = mix(COLOR.rgb, vec3(1.0), 0.85);
}
