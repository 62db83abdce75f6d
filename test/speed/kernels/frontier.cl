// LAUNCH: 1048576 / 256 : z1048576 u8388608 u1048576 =1048576 : words
kernel void k(global uint *level, global const uint *edges, global const uint *active, uint n) {
  uint v = get_global_id(0);
  if (v >= n || active[v] % 4) return;
  for (uint e = v * 8, end = e + active[v] / 4 % 8 + 1; e < end; e++) atomic_max(&level[edges[e] % n], v);
}
