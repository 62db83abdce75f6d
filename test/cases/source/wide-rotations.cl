// Among sums that keep 64 bits whole, they rotate by less than a word, by one, and by more, in each spelling.
// FLAGS: -cl-std=CL1.2
// EXPECT: 176627400 1166205074 254186745 1859730382 435769895 4057905489 1321461427 1646879219
// EXPECT: 3863660944 17314056 3708355723 2099265808 1186009473 709313479 1727294366 3845315909
kernel void k(global ulong *out, global ulong *in) {
  uint i = get_global_id(0);
  ulong a = in[i], b = in[i + 8], c = in[i + 16];
  for (uint n = in[i] & 7; n < 9; n++) {
    a += rotate(b, 1ul), b += rotate(c, 32ul), c += a >> 31 | a << 33;
    a += (b << 63) + (b >> 1), b += c << 31 ^ c >> 33, c += a << 20 | a >> 43;
  }
  out[i] = a ^ b ^ c;
}
