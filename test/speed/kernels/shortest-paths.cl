// LAUNCH: 1024 1024 / 16 16 : z1048576 u1048576 =1024 : words
kernel void k(global uint *next, global const uint *now, uint n) {
  uint to = get_global_id(0), from = get_global_id(1), best = UINT_MAX;
  for (uint via = 0; via < n; via++) best = min(best, add_sat(now[from * n + via], now[via * n + to]));
  next[from * n + to] = best;
}
