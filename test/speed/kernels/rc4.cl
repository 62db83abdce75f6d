// LAUNCH: 131072 / 64 : z131072 u131072 =64 : words
kernel void k(global uint *out, global const uint *keys, int n) {
  uchar s[256], j = 0, t;
  uint key = keys[get_global_id(0)], sum = 0;
  for (int i = 0; i < 256; i++) s[i] = i;
  for (int i = 0; i < 256; i++) j += s[i] + (key >> i % 4 * 8), t = s[i], s[i] = s[j], s[j] = t;
  j = 0;
  for (uchar i = 1; i <= n; i++) j += s[i], t = s[i], s[i] = s[j], s[j] = t, sum = sum * 33 + s[(uchar)(s[i] + t)];
  out[get_global_id(0)] = sum;
}
