// LAUNCH: 2048 2048 / 16 16 : z4194304 u256 =6 : floats
float corner(global const uint *mix, int2 c) { return (mix[(mix[c.x & 255] + c.y) & 255] >> 8) * 0x1p-24f; }
kernel void k(global float *out, global const uint *table, int octaves) {
  float2 p = (float2)(get_global_id(0), get_global_id(1)) / 256;
  float sum = 0, weight = 0.5f;
  for (int i = 0; i < octaves; i++, p *= 2, weight /= 2) {
    float2 whole, t = smoothstep(0.0f, 1.0f, fract(p, &whole));
    int2 c = convert_int2(whole);
    sum += weight * mix(mix(corner(table, c), corner(table, c + (int2)(1, 0)), t.x),
                        mix(corner(table, c + (int2)(0, 1)), corner(table, c + 1), t.x), t.y);
  }
  out[get_global_id(1) * 2048 + get_global_id(0)] = sum;
}
