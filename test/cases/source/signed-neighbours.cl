// Each work-item writes one byte of a word, and reads only that back, with its sign.
// FLAGS: -cl-std=CL1.2
// EXPECT: 4294967217 98 19 4294967236 117 38 4294967255 4294967176
kernel void k(global uint *out, global const uint *in) {
  volatile local char bytes[4];
  uint i = get_global_id(0), own = get_local_id(0);
  bytes[own] = in[i];
  out[i] = own == 0 ? bytes[0] : own == 1 ? bytes[1] : bytes[own];
}
