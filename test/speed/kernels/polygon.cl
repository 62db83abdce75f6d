// LAUNCH: 2097152 / 256 : z2097152 f4194304 f128 =64 : words
kernel void k(global int *inside, global const float2 *points, global const float2 *corners, int count) {
  float2 p = points[get_global_id(0)];
  int crossings = 0;
  for (int i = 0, j = count - 1; i < count; j = i++) {
    float2 a = corners[i], b = corners[j];
    if ((a.y > p.y) != (b.y > p.y) && p.x < max(a.x, b.x)) crossings++;
  }
  inside[get_global_id(0)] = crossings & 1;
}
