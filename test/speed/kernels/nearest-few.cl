// LAUNCH: 131072 / 256 : z131072 f262144 f512 =256 =5 : floats
kernel void k(global float *out, global const float2 *queries, global const float2 *points, int n, int few) {
  float best[8];
  float2 q = queries[get_global_id(0)];
  for (int j = 0; j < few; j++) best[j] = INFINITY;
  for (int i = 0; i < n; i++) {
    float2 d = points[i] - q;
    float far = dot(d, d);
    for (int j = 0; j < few; j++) {
      float kept = best[j];
      best[j] = fmin(kept, far);
      far = fmax(kept, far);
    }
  }
  out[get_global_id(0)] = best[few - 1] * 100;
}
