// LAUNCH: 262144 / 256 : z262144 u262144 =1024 : words
kernel void k(global uint *ranks, global const uint *keys, uint run) {
  uint i = get_global_id(0), first = i / run * run, own = keys[i], below = 0;
  for (uint j = first; j < first + run; j++) below += keys[j] < own || (keys[j] == own && j < i);
  ranks[i] = below;
}
