// LAUNCH: 131072 / 64 : z131072 =9 : words
kernel void k(global uint *out, int n) {
  uint all = (1u << n) - 1, open[16], columns[16], left[16], right[16], found = 0;
  int depth = 0;
  columns[0] = 1u << get_global_id(0) % n | 1u << get_global_id(0) / n % n | 1u << get_global_id(0) / 81 % n;
  left[0] = right[0] = 0, open[0] = all & ~columns[0];
  while (depth >= 0) {
    if (!open[depth]) { depth--; continue; }
    uint bit = open[depth] & -open[depth];
    open[depth] ^= bit;
    uint taken = columns[depth] | bit;
    if (taken == all) { found++; continue; }
    columns[depth + 1] = taken, left[depth + 1] = (left[depth] | bit) << 1, right[depth + 1] = (right[depth] | bit) >> 1;
    depth++;
    open[depth] = all & ~(taken | left[depth] | right[depth]);
  }
  out[get_global_id(0)] = found;
}
