// LAUNCH: 131072 / 128 : z131072 f393216 f1536 =512 : floats
kernel void k(global float *out, global const float *queries, global const float *points, int count) {
  float3 q = vload3(get_global_id(0), queries);
  float best[4] = {9, 9, 9, 9};
  for (int i = 0; i < count; i++) {
    float3 d = vload3(i, points) - q;
    float gap = dot(d, d);
    for (int j = 0; j < 4; j++) if (gap < best[j]) { float t = best[j]; best[j] = gap; gap = t; }
  }
  out[get_global_id(0)] = best[3];
}
