// LAUNCH: 524288 / 256 : z524288 u4194304 =32 : words
kernel void k(global int *out, global const char *text, int length) {
  enum { BETWEEN, NUMBER, QUOTED } state = BETWEEN;
  int value = 0, sum = 0;
  text += get_global_id(0) * length;
  for (int i = 0; i < length; i++) {
    char c = text[i] & 63;
    switch (state) {
    case BETWEEN:
      if (c == '"') state = QUOTED;
      else if (c >= '0' && c <= '9') state = NUMBER, value = c - '0';
      break;
    case NUMBER:
      if (c >= '0' && c <= '9') value = value * 10 + c - '0';
      else state = BETWEEN, sum += value;
      break;
    case QUOTED:
      if (c == '"' || c == '\n') state = BETWEEN;
    }
  }
  out[get_global_id(0)] = sum;
}
