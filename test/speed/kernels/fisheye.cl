// LAUNCH: 2048 2048 / 16 16 : z4194304 f4200000 =2048 : floats
kernel void k(global float *out, global const float *in, int n) {
  float2 p = (float2)(get_global_id(0), get_global_id(1)) / n - 0.5f + 1e-4f;
  float r = hypot(p.x, p.y), angle = atan2(p.y, p.x), bent = asin(r) / 2 + tan(r) / 8;
  out[get_global_id(1) * n + get_global_id(0)] = in[get_global_id(1) * n + get_global_id(0)] + acos(bent * cos(angle)) + sinh(bent);
}
