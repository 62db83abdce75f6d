// LAUNCH: 262144 / 32 : z262144 u8388608 =3 : words
kernel void k(global int *out, global const int *match, int gap) {
  local int score[33][33];
  int t = get_local_id(0);
  global const int *own = match + get_group_id(0) * 1024;
  score[0][t + 1] = score[t + 1][0] = -gap * (t + 1), score[0][0] = 0;
  for (int d = 0; d < 63; d++) {
    barrier(CLK_LOCAL_MEM_FENCE);
    int row = d - t;
    if (row >= 0 && row < 32)
      score[row + 1][t + 1] = max(score[row][t] + own[row * 32 + t] % 8, max(score[row][t + 1], score[row + 1][t]) - gap);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = score[32][t + 1];
}
