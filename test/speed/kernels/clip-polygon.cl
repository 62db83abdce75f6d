// LAUNCH: 262144 / 128 : z262144 f1572864 f16 =4 : floats
kernel void k(global float *out, global const float2 *triangles, constant float4 *planes, int count) {
  float2 poly[8], kept[8];
  int n = 3;
  for (int i = 0; i < n; i++) poly[i] = triangles[get_global_id(0) * 3 + i] - 0.5f;
  for (int p = 0; p < count; p++) {
    float2 normal = planes[p].xy - 0.5f;
    int m = 0;
    for (int i = 0; i < n; i++) {
      float2 a = poly[i], b = poly[i + 1 == n ? 0 : i + 1];
      float da = dot(a, normal) + 0.1f, db = dot(b, normal) + 0.1f;
      if (da >= 0) kept[m++] = a;
      if (da >= 0 != db >= 0) kept[m++] = mix(a, b, da / (da - db));
    }
    for (n = 0; n < m; n++) poly[n] = kept[n];
  }
  float area = 0;
  for (int i = 1; i + 1 < n; i++) {
    float2 u = poly[i] - poly[0], v = poly[i + 1] - poly[0];
    area += u.x * v.y - u.y * v.x;
  }
  out[get_global_id(0)] = fabs(area);
}
