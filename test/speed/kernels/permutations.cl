// LAUNCH: 1048576 / 128 : z1048576 =10 : words
kernel void k(global uint *out, int n) {
  int p[12], index = get_global_id(0) * 3, flips = 0;
  for (int i = 0; i < n; i++) {
    int j = index % (i + 1);
    index /= i + 1, p[i] = i;
    int t = p[j];
    p[j] = i, p[i] = t;
  }
  for (; p[0]; flips++)
    for (int i = 0, j = p[0]; i < j; i++, j--) { int t = p[i]; p[i] = p[j], p[j] = t; }
  out[get_global_id(0)] = flips;
}
