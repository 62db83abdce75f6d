// LAUNCH: 16777216 / 256 : z16777216 u16777216 =0.3 : floats
kernel void k(global float *out, global const uchar4 *in, float turn) {
  float3 c = convert_float3(in[get_global_id(0)].xyz) / 255;
  float high = max(c.x, max(c.y, c.z)), range = high - min(c.x, min(c.y, c.z)), hue;
  if (range == 0) hue = 0;
  else if (high == c.x) hue = (c.y - c.z) / range + 6;
  else if (high == c.y) hue = (c.z - c.x) / range + 2;
  else hue = (c.x - c.y) / range + 4;
  out[get_global_id(0)] = high * (1 - range * fabs(fmod(hue + 6 * turn, 2) - 1));
}
