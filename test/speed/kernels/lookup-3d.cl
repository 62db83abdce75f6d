// LAUNCH: 4194304 / 256 : z16777216 f16777216 f19652 =17 : floats
kernel void k(global float4 *out, global const float4 *in, global const float4 *cube, int n) {
  float4 p = in[get_global_id(0) / 4] * (n - 1);
  int4 low = convert_int4(p);
  float4 t = p - convert_float4(low), sum = 0;
  for (int corner = 0; corner < 8; corner++) {
    int4 side = (int4)(corner, corner >> 1, corner >> 2, 0) & 1, at = low + side;
    float4 w = select(1 - t, t, side == 1);
    sum += cube[(at.z * n + at.y) * n + at.x] * (w.x * w.y * w.z);
  }
  out[get_global_id(0)] = sum;
}
