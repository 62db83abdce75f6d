// LAUNCH: 262144 / 256 : z262144 u2097152 =8 =10 : words
kernel void k(global int *out, global const uint *labels, int words, int classes) {
  int votes[16], best = 0;
  for (int c = 0; c < classes; c++) votes[c] = 0;
  for (int w = 0; w < words; w++) {
    uint four = labels[w * get_global_size(0) + get_global_id(0)];
    for (int b = 0; b < 4; b++) votes[(four >> 8 * b & 255) * classes >> 8]++;
  }
  for (int c = 1; c < classes; c++)
    if (votes[c] > votes[best]) best = c;
  out[get_global_id(0)] = best;
}
