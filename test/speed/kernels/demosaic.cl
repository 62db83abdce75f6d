// LAUNCH: 4096 2048 / 32 8 : z8388608 u4194304 =4096 =2048 : words
int at(global const ushort *raw, int x, int y, int w, int h) { return raw[clamp(y, 0, h - 1) * w + clamp(x, 0, w - 1)]; }
kernel void k(global uchar4 *out, global const ushort *raw, int w, int h) {
  int x = get_global_id(0), y = get_global_id(1), own = at(raw, x, y, w, h);
  int across = (at(raw, x - 1, y, w, h) + at(raw, x + 1, y, w, h)) / 2, down = (at(raw, x, y - 1, w, h) + at(raw, x, y + 1, w, h)) / 2;
  int corners = (at(raw, x - 1, y - 1, w, h) + at(raw, x + 1, y - 1, w, h) + at(raw, x - 1, y + 1, w, h) + at(raw, x + 1, y + 1, w, h)) / 4;
  int3 c;
  switch ((y & 1) * 2 + (x & 1)) {
  case 0: c = (int3)(own, (across + down) / 2, corners); break;
  case 1: c = (int3)(across, own, down); break;
  case 2: c = (int3)(down, own, across); break;
  default: c = (int3)(corners, (across + down) / 2, own);
  }
  out[y * w + x] = (uchar4)(convert_uchar3_sat(c >> 7), 255);
}
