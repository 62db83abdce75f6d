// LAUNCH: 1048576 / 256 : z1048576 u1048576 u256 =128 : words
kernel void k(global uint *out, global const uint *in, global const uint *program, int length) {
  uint a = in[get_global_id(0)], b = 1;
  for (int at = 0; at < length; at++) {
    uint word = program[at], operand = word >> 8;
    switch (word & 7) {
    case 0: a += operand; break;
    case 1: a ^= b; break;
    case 2: a *= operand | 1; break;
    case 3: b = a - b; break;
    case 4: a = rotate(a, operand); break;
    case 5: b = max(a, b) >> 1; break;
    default: a -= b & operand;
    }
  }
  out[get_global_id(0)] = a + b;
}
