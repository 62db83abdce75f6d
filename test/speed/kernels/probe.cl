// LAUNCH: 8388608 / 256 : z8388608 u8388608 u65536 : words
kernel void k(global uint *out, global const uint *keys, global const uint *slots) {
  uint key = keys[get_global_id(0)], at = key * 0x9e3779b1u >> 16, tries = 0;
  while (tries < 32 && (slots[at] ^ key) & 3) at = (at + ++tries) & 0xffff;
  out[get_global_id(0)] = at;
}
