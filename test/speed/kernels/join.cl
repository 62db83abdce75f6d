// LAUNCH: 2097152 / 256 : z2097152 u4194304 u2097152 =1048573 : words
kernel void k(global uint *out, global const ulong *keys, global const ulong *slots, ulong size) {
  ulong key = keys[get_global_id(0)], at = key % size;
  uint steps = 0;
  while ((slots[at] ^ key) % 4) at = (at + ++steps) % size;
  out[get_global_id(0)] = at;
}
