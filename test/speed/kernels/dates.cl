// LAUNCH: 16777216 / 256 : z16777216 u16777216 : words
kernel void k(global int *out, global const int *seconds) {
  int days = seconds[get_global_id(0)] / 86400 + 719468, era = days / 146097, day = days % 146097;
  int year = (day - day / 1460 + day / 36524 - day / 146096) / 365, rest = day - (365 * year + year / 4 - year / 100), month = (5 * rest + 2) / 153;
  out[get_global_id(0)] = (year + era * 400) * 10000 + month * 100 + rest - (153 * month + 2) / 5;
}
