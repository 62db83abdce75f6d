// LAUNCH: 1048576 / 256 : z262144 u1048576 f1048576 : floats
void add(volatile global float *p, float x) {
  uint seen = as_uint(*p), old;
  do old = seen, seen = atomic_cmpxchg((volatile global uint *)p, old, as_uint(as_float(old) + x));
  while (seen != old);
}
kernel void k(global float *grid, global const uint *cell, global const float *charge) {
  size_t i = get_global_id(0);
  add(grid + cell[i] % 262143, charge[i] * 0.25f);
  add(grid + cell[i] % 262143 + 1, charge[i] * 0.75f);
}
