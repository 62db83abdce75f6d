// LAUNCH: 1048576 / 256 : z1048576 f1048576 f96 =32 : floats
typedef struct { float weight, mean, spread; } Bell;
kernel void k(global float *out, global const float *in, global const Bell *bells, int count) {
  float x = in[get_global_id(0)], sum = 0;
  for (int i = 0; i < count; i++) {
    float spread = bells[i].spread + 0.1f, z = (x - bells[i].mean) / spread;
    sum += bells[i].weight / spread * exp(-z * z / 2);
  }
  out[get_global_id(0)] = log(sum);
}
