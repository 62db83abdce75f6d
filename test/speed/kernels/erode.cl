// LAUNCH: 2048 2048 / 32 8 : z2097152 u2200000 =2056 =3 : words
kernel void k(global ushort *out, global const ushort *in, int pitch, int radius) {
  int x = get_global_id(0), y = get_global_id(1);
  ushort least = USHRT_MAX;
  for (int dy = 0; dy <= 2 * radius; dy++)
    for (int dx = 0; dx <= 2 * radius; dx++) least = min(least, in[(y + dy) * pitch + x + dx]);
  out[y * get_global_size(0) + x] = least;
}
