// LAUNCH: 2097152 / 256 : z2097152 f2097152 =4 : floats
kernel void k(global float *out, global const float *in, int rank) {
  uint at[6], rest = get_global_id(0), from = 0;
  for (int d = rank - 1; d >= 0; d--) {
    uint bits = d == 0 ? 21 - 5 * (rank - 1) : 5;
    at[d] = rest & ((1u << bits) - 1);
    rest >>= bits;
  }
  for (int d = 0; d < rank; d++) from = from * 32 + (d == 1 ? 31 - at[d] : at[d]);
  out[get_global_id(0)] = in[from];
}
