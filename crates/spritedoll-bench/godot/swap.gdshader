// The palette swap that teams write by hand.
shader_type canvas_item;

uniform vec3 from[32];
uniform vec3 to[32];
uniform int count;

void fragment() {
	for (int at = 0; at < count; at++) {
		if (distance(COLOR.rgb, from[at]) < 0.002) {
			COLOR.rgb = to[at];
			break;
		}
	}
}
