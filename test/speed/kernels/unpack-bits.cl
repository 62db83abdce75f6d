// LAUNCH: 8388608 / 256 : z8388608 u3000000 =11 : words
kernel void k(global int *out, global const uint *packed, uint width) {
  size_t bit = get_global_id(0) * width;
  ulong window = upsample(packed[bit / 32 + 1], packed[bit / 32]);
  out[get_global_id(0)] = (long)(window << (64 - width - bit % 32)) >> (64 - width);
}
