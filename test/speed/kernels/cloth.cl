// LAUNCH: 1024 1024 / 16 16 : z3145728 f3145728 =1024 : floats
constant int2 springs[8] = {(int2)(1, 0), (int2)(0, 1), (int2)(-1, 0), (int2)(0, -1), (int2)(1, 1), (int2)(-1, 1), (int2)(1, -1), (int2)(-1, -1)};
kernel void k(global float *out, global const float *points, int n) {
  int2 id = (int2)(get_global_id(0), get_global_id(1));
  float3 own = vload3(id.y * n + id.x, points), force = 0;
  for (int i = 0; i < 8; i++) {
    int2 other = id + springs[i];
    if (any(other < 0) || any(other >= n)) continue;
    float3 d = vload3(other.y * n + other.x, points) - own;
    force += normalize(d) * (length(d) - length(convert_float2(springs[i])));
  }
  vstore3(force, id.y * n + id.x, out);
}
