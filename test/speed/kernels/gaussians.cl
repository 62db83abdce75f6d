// LAUNCH: 2097152 / 256 : z2097152 u2097152 =8 : floats
float uniform(uint *state) { return ((*state = *state * 1664525 + 1013904223) >> 8) * 0x1p-24f + 0x1p-25f; }
kernel void k(global float *out, global const uint *seed, int n) {
  uint state = seed[get_global_id(0)];
  float sum = 0;
  for (int i = 0; i < n; i++) {
    float radius = sqrt(-2 * log(uniform(&state))), c, s = sincos(2 * M_PI_F * uniform(&state), &c);
    sum += fabs(radius * s) + fabs(radius * c);
  }
  out[get_global_id(0)] = sum;
}
