// LAUNCH: 8388608 / 256 : z8388608 u6291456 : words
constant uchar digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
kernel void k(global uchar *text, global const uchar *data) {
  size_t i = get_global_id(0);
  uint bits = data[3 * i] << 16 | data[3 * i + 1] << 8 | data[3 * i + 2];
  for (int j = 0; j < 4; j++) text[4 * i + j] = digits[bits >> (18 - 6 * j) & 63];
}
