// LAUNCH: 262144 / 256 : z8388608 u8388608 =16 : words
kernel void k(global uint *out, global const uint *in, int run) {
  int first = get_global_id(0) * 2 * run, i = first, j = first + run, to = first;
  while (i < first + run && j < first + 2 * run) out[to++] = in[i] <= in[j] ? in[i++] : in[j++];
  while (i < first + run) out[to++] = in[i++];
  while (j < first + 2 * run) out[to++] = in[j++];
}
