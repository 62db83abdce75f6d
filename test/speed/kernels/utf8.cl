// LAUNCH: 524288 / 256 : z524288 u8388608 =64 : words
kernel void k(global uint *out, global const char *text, int length) {
  uint words = 0, letters = 0;
  bool inside = false;
  for (int i = 0; i < length; i++) {
    char c = text[get_global_id(0) * length + i];
    bool space = c == ' ' || (c >= '\t' && c <= '\r');
    letters += (c & 0xc0) != 0x80;
    if (!space && !inside) words++;
    inside = !space;
  }
  out[get_global_id(0)] = words << 16 | letters;
}
