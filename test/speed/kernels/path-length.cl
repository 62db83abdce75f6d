// LAUNCH: 1048576 / 256 : z1048576 f2097152 f128 =64 : floats
kernel void k(global float *out, global const float2 *sites, global const float2 *towns, int n) {
  float2 site = sites[get_global_id(0)];
  float total = 0;
  for (int i = 0; i < n; i++) {
    float dx = towns[i].x - site.x, dy = towns[i].y - site.y;
    total += sqrt(dx * dx + dy * dy);
  }
  out[get_global_id(0)] = total;
}
