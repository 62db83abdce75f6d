// LAUNCH: 1024 1024 / 16 16 : z1048576 f512 =256 : floats
kernel void k(global float *out, global const float2 *sites, int count) {
  float2 p = (float2)(get_global_id(0), get_global_id(1)) / 1024;
  float first = 9, second = 9;
  for (int i = 0; i < count; i++) {
    float d = distance(p, sites[i]);
    second = fmin(second, fmax(first, d));
    first = fmin(first, d);
  }
  out[get_global_id(1) * 1024 + get_global_id(0)] = second - first;
}
