// LAUNCH: 131072 / 128 : z524288 f524288 u8388608 =64 =131072 : floats
kernel void k(global float4 *force, global const float4 *position, global const uint *neighbours, int count, int atoms) {
  int i = get_global_id(0);
  float4 own = position[i], f = 0;
  for (int j = 0; j < count; j++) {
    float4 d = position[(i + (neighbours[j * atoms + i] & 255)) % atoms] - own + 1;
    float r2 = d.x * d.x + d.y * d.y + d.z * d.z + 0.5f;
    if (r2 < 4) {
      float inverse = 1 / r2, sixth = inverse * inverse * inverse;
      f += d * (inverse * sixth * (1.5f * sixth + 2));
    }
  }
  force[i] = f;
}
