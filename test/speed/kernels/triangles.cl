// LAUNCH: 262144 / 256 : z262144 f1048576 f3072 =256 : floats
kernel void k(global float *depth, global const float3 *rays, global const float3 *corners, int count) {
  float3 from = (float3)(0.5f, 0.5f, -2), way = normalize(rays[get_global_id(0)] - from);
  float nearest = 10;
  for (int i = 0; i < count; i++) {
    float3 a = corners[i * 3], ab = corners[i * 3 + 1] - a, ac = corners[i * 3 + 2] - a;
    float3 p = cross(way, ac), s = from - a, q = cross(s, ab);
    float area = dot(ab, p);
    if (fabs(area) < 1e-2f) continue;
    float u = dot(s, p) / area, v = dot(way, q) / area;
    nearest = fmin(nearest, dot(ac, q) / area + 8 * fmax(0, fmax(-fmin(u, v), u + v - 1)));
  }
  depth[get_global_id(0)] = nearest;
}
