// Either the data or the counter ends a loop, and a table gives the place in a private array.
// FLAGS: -cl-std=CL1.2
// EXPECT: 3451974346 3361249258 2873627873 3361249258 3636772305 3361249258 2466135163 3361249258
// EXPECT: 1043633296 3714585207 2093873052 476464127 3157325728 1546523263 4233991324 2629795319
constant uchar places[] = {3, 0, 5, 1, 4, 2};
kernel void k(global uint *out, global uint *in) {
  uint i = get_global_id(0), bits = in[i] | -(i & 1), shift = 0, sum = 0, moved[6];
  do sum = sum * 3 + (bits >> shift), shift += 3;
  while (bits >> shift & 3 && shift < 30);
  for (int j = 0; j < 6; j++) moved[places[j]] = in[i + j];
  out[i] = sum + shift, out[8 + i] = moved[0] - moved[5] * moved[2];
}
