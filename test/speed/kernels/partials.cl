// LAUNCH: 524288 / 256 : z524288 f128 =32 : floats
kernel void k(global float *out, global const float4 *voices, int n) {
  float t = get_global_id(0) / 524288.0f, sum = 40;
  for (int i = 0; i < n; i++) {
    float4 v = voices[i];
    sum += v.x * exp(-4 * v.y * t) * sin(200 * v.z * t + v.w);
  }
  out[get_global_id(0)] = sum;
}
