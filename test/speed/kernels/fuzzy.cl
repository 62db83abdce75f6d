// LAUNCH: 524288 / 256 : z524288 f1048576 f64 =32 =1.7 : floats
kernel void k(global float *out, global const float2 *points, constant float2 *centres, int n, float m) {
  float2 p = points[get_global_id(0)];
  float all = 0, entropy = 0;
  for (int i = 0; i < n; i++) {
    float w = exp2(-m * distance(p, centres[i]));
    all += w, entropy -= w * log2(w);
  }
  out[get_global_id(0)] = entropy / all;
}
