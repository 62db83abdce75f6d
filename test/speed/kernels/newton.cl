// LAUNCH: 2048 2048 / 16 16 : z4194304 =12 : floats
float2 times(float2 a, float2 b) { return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
kernel void k(global float *out, int steps) {
  float2 z = (float2)(get_global_id(0) + 1024, get_global_id(1)) / 2048;
  z.y *= 0.25f;
  for (int i = 0; i < steps; i++) {
    float2 square = times(z, z), slope = 3 * square;
    z -= times(times(square, z) - (float2)(1, 0), (float2)(slope.x, -slope.y)) / dot(slope, slope);
  }
  out[get_global_id(1) * 2048 + get_global_id(0)] = length(z);
}
