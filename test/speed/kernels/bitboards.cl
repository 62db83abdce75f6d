// LAUNCH: 1048576 / 256 : z1048576 u2097152 : words
kernel void k(global uint *out, global const ulong *boards) {
  ulong board = boards[get_global_id(0)], rest = board & board >> 9;
  uint moves = 0;
  while (rest) {
    int square = 63 - clz(rest);
    ulong piece = 1ul << square;
    ulong reach = ((piece << 17 | piece >> 15) & 0xfefefefefefefefe) | ((piece << 15 | piece >> 17) & 0x7f7f7f7f7f7f7f7f);
    moves += popcount(reach & ~board) * square, rest ^= piece;
  }
  out[get_global_id(0)] = moves;
}
