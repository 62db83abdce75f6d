// LAUNCH: 4194304 / 256 : z4194304 u4194304 : words
uint parent(global const uint *links, uint i) { return links[i] % 4 ? i - min(i, links[i] >> 26) : i; }
kernel void k(global uint *out, global const uint *links) {
  uint i = get_global_id(0), next;
  while ((next = parent(links, i)) != i) i = next;
  out[get_global_id(0)] = i;
}
