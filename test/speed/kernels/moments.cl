// LAUNCH: 262144 / 256 : z8 u4194304 =16 : words
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
kernel void k(global ulong *totals, global const ushort2 *in, int each) {
  ulong4 sum = 0;
  for (int i = 0; i < each; i++) {
    ulong2 p = convert_ulong2(in[i * get_global_size(0) + get_global_id(0)]);
    sum += (ulong4)(p, p.x * p.y, p.x * p.x * p.x);
  }
  if (get_global_id(0) % 64 == sum.x % 64) atom_add(totals, sum.x), atom_add(totals + 1, sum.y), atom_add(totals + 2, sum.z), atom_add(totals + 3, sum.w);
}
