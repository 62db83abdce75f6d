// LAUNCH: 4194304 / 256 : z16777216 f16777216 : floats
kernel void k(global float4 *out, global const float4 *in) {
  float4 p = 2 * in[get_global_id(0)] - 1;
  float across = hypot(p.x, p.y), radius = hypot(across, p.z);
  out[get_global_id(0)] = (float4)(20 * log10(radius), atan2(p.y, p.x), acos(0.9f * p.z / radius), tan(p.w));
}
